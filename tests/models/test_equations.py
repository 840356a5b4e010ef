"""Each equation of the MIATS paper against a case worked out by hand or in plain Python."""

from math import e, exp, log, sqrt

import pytest
import torch
from torch import nn
from transformers import BertConfig, BertModel

from csc.hanzi.glyphs import GlyphTable
from csc.models import losses
from csc.models.decoder import Decoder
from csc.models.fusion import GatedFusion
from csc.models.glyph import GlyphTower
from csc.models.output import OutputLayer
from csc.models.pinyin import PinyinTower
from csc.models.settings import StackSettings
from csc.models.transformer import Transformer
from csc.text.vocabulary import SPECIAL_TOKENS, Vocabulary

T = torch.tensor


def set_linear(linear, weight, bias):
    linear.load_state_dict({"weight": T(weight), "bias": T(bias)})


def test_1_glyph_embedding_is_pixels_plus_position():
    vocabulary, table = Vocabulary([*SPECIAL_TOKENS, "天"]), GlyphTable.load()
    tower = GlyphTower(StackSettings(0, 768), vocabulary)
    tower.set_images(table)
    embedded = tower.embed(T([[vocabulary.start, 5]]), T([[2.0], [3.0]]))[0]
    assert embedded[0].tolist() == [2.0] * 768
    assert embedded[1].tolist() == pytest.approx(table.images[table.chars.index("天")] / 255 + 3)


def test_3_pinyin_embedding_is_the_mean_of_four():
    tower = PinyinTower(StackSettings(0, 1, 1))
    for table, scale in ((tower.initial, 1), (tower.final, 10), (tower.tone, 100)):
        table.weight.data = scale * torch.arange(len(table.weight)).float()[:, None]
    assert tower.embed(T([[[1, 2, 3]]]), T([[1000.0]])).item() == (1 + 20 + 300 + 1000) / 4


def test_2_4_10_the_transformer_computes_what_berts_layers_do():
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 12}
    bert = BertModel(BertConfig(vocab_size=9, num_hidden_layers=2, initializer_range=0.5, **sizes))
    ours = Transformer(8, StackSettings(2, 8, 2, 12))
    ours.copy_bert(bert.encoder.layer)
    ids = T([[1, 2, 3, 4], [5, 6, 0, 0]])
    expected = bert.eval()(ids, attention_mask=ids > 0, output_hidden_states=True).hidden_states
    torch.testing.assert_close(ours(expected[0], ids > 0)[ids > 0], expected[-1][ids > 0])


def test_6_to_9_gates_weigh_the_towers():
    fusion = GatedFusion(2, 3)
    # The towers sum to (4, 1), so the gates are σ(0), σ(ln 3) and σ(-ln 3).
    set_linear(fusion.gates, [[1.0, -4], [0, log(3)], [0, 0]], [0, 0, -log(3)])
    fused = fusion([T([2.0, 0]), T([0.0, 4]), T([2.0, -3])])
    assert fused.tolist() == pytest.approx([0.5 * 2 + 0.25 * 2, 0.75 * 4 - 0.25 * 3])


def test_11_12_the_error_probability_mixes_context_and_input():
    class Context(nn.Module):
        def forward(self, states, real):
            return T([[[10.0, 20]]])

    decoder = Decoder(2, StackSettings(0), False)
    decoder.transformer = Context()
    set_linear(decoder.detector, [[log(2), 0]], [log(2)])
    states, error_logits = decoder(T([[[1.0, 5]]]), None)
    assert error_logits.sigmoid().item() == pytest.approx(0.8)
    assert states.flatten().tolist() == pytest.approx([0.8 * 10 + 0.2 * 1, 0.8 * 20 + 0.2 * 5])


def test_13_logits_are_linear_in_the_states():
    linear = nn.Linear(2, 3)
    set_linear(linear, [[1.0, 0], [0, 1], [1, 1]], [0, 0, 0.5])
    output = OutputLayer(nn.Identity(), linear, [0, 2], typo_bias=False)
    assert output(T([[2.0, 3]]), T([0])).tolist() == [[2, 5.5]]


def test_14_16_17_correction_loss_sums_over_characters_and_averages_over_sentences():
    logits = T([[1.0, 1], [3, 1], [1, 9]]).log()
    loss = losses.correction_loss(logits, T([0, 0, 0]), sentences=2)
    assert loss.item() == pytest.approx(-(log(0.5) + log(0.75) + log(0.1)) / 2)


def test_18_19_detection_loss():
    logits = T([[0.8, 0.4], [0.1, 0.99]]).logit()
    loss = losses.detection_loss(logits, T([[1, 0], [0, 0]]), T([[True, True], [True, False]]))
    assert loss.item() == pytest.approx(-(log(0.8) + log(0.6) + log(0.9)) / 2)


def test_20_to_23_contrastive_loss():
    torch.manual_seed(0)
    semantic, glyph, pinyin = torch.randn(3, 2, 4, 5)
    lengths, tau = (4, 2), 0.3

    def cosine(a, b):
        dot = sum(x * y for x, y in zip(a, b, strict=True))
        return dot / sqrt(sum(x * x for x in a)) / sqrt(sum(y * y for y in b))

    def one_way(first, second):
        rows = [[exp(cosine(a, b) / tau) for b in second] for a in first]
        return -sum(log(row[j] / sum(row)) for j, row in enumerate(rows)) / len(rows)

    expected = 0
    for row, length in enumerate(lengths):
        s, g, p = (tower[row, :length].tolist() for tower in (semantic, glyph, pinyin))
        expected += one_way(g, s) + one_way(s, g) + one_way(p, s) + one_way(s, p)
    ids = T([[1, 2, 3, 4], [1, 2, 0, 0]])
    loss = losses.contrastive_loss(semantic, [glyph, pinyin], ids, ids > 0, tau)
    assert loss.item() == pytest.approx(expected / (4 * 2), rel=1e-5)


def test_a_second_copy_of_a_character_is_not_a_negative():
    states, ids = T([[[1.0, 0], [1, 0], [0, 1]]]), T([[7, 7, 8]])
    loss = losses.contrastive_loss(states, [states], ids, ids > 0, 1)
    assert loss.item() == pytest.approx(-(2 * log(e / (e + 1)) + log(e / (e + 2))) / 3)

"""The three training tasks (section 3.3)."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from csc.models.miats import Miats


@dataclass
class LossSettings:
    """The loss.

    Args:
        correction: Weight of the correction loss.
        detection: Weight of the detection loss.
        contrastive: Weight of the contrastive loss.
        length: Weight of the length head's loss, if there is such a head.
        temperature: τ of the contrastive loss.
        per_character: Divide by the batch's mean length. Batches hold equal numbers of
            characters, so without this the long sentences' batches outweigh the others.
    """

    correction: float = 0.8
    detection: float = 0.1
    contrastive: float = 0.1
    length: float = 0.4
    temperature: float = 0.1
    per_character: bool = True


def miats_losses(
    model: Miats,
    token_ids: Tensor,
    pinyin_ids: Tensor,
    target_ids: Tensor,
    signals: Tensor,
    settings: LossSettings,
) -> dict[str, Tensor]:
    """`target_ids` is padding wherever there is no character."""
    encoding = model(token_ids, pinyin_ids)
    chars = target_ids != model.vocabulary.pad
    labels = model.output.candidate_of_token[target_ids]
    scored = chars & (labels < len(model.output.token_ids))
    logits = model.output(encoding.states[scored], token_ids[scored])
    losses = {
        "correction": correction_loss(logits, labels[scored], len(token_ids)),
        "detection": detection_loss(encoding.error_logits, token_ids != target_ids, chars),
        "contrastive": contrastive_loss(
            encoding.semantic, encoding.sides, token_ids, chars, settings.temperature
        ),
    }
    losses["loss"] = (  # (24)
        settings.correction * losses["correction"]
        + settings.detection * losses["detection"]
        + settings.contrastive * losses["contrastive"]
    )
    if encoding.signal_logits is not None:
        real = token_ids != model.vocabulary.pad
        losses["length"] = detection_loss(encoding.signal_logits, signals, real)
        losses["loss"] = losses["loss"] + settings.length * losses["length"]
    divisor = chars.sum() / len(chars) if settings.per_character else 1
    return {name: loss / divisor for name, loss in losses.items()}


def correction_loss(logits: Tensor, labels: Tensor, sentences: int) -> Tensor:
    """logits [n, candidates] and labels [n], over the characters of all the sentences."""
    return functional.cross_entropy(logits, labels, reduction="sum") / sentences  # (14), (16)-(17)


def detection_loss(error_logits: Tensor, wrong: Tensor, chars: Tensor) -> Tensor:
    """All [batch, length]; the first two may have a further axis."""
    total = functional.binary_cross_entropy_with_logits(
        error_logits[chars].float(), wrong[chars].float(), reduction="sum"
    )  # (19)
    return total / len(chars)  # (18)


def contrastive_loss(
    semantic: Tensor, sides: Sequence[Tensor], token_ids: Tensor, chars: Tensor, temperature: float
) -> Tensor:
    """semantic and each side [batch, length, width]; token_ids and chars [batch, length]."""
    # Padding is no negative, and neither is another copy of the anchor's own character.
    negatives = chars[:, None, :] & (token_ids[:, :, None] != token_ids[:, None, :])
    compared = negatives | torch.eye(chars.shape[1], dtype=torch.bool, device=chars.device)
    meaning = functional.normalize(semantic.float(), dim=-1)
    total = meaning.new_zeros(())
    for side in sides:
        cosines = functional.normalize(side.float(), dim=-1) @ meaning.mT  # (23)
        for similarity in (cosines, cosines.mT):  # (21)
            scores = (similarity.float() / temperature).masked_fill(~compared, -torch.inf)
            matched = scores.log_softmax(-1).diagonal(dim1=1, dim2=2)
            total = total - ((matched * chars).sum(1) / chars.sum(1)).sum()  # (22)
    return total / (max(2 * len(sides), 1) * len(chars))  # (20)

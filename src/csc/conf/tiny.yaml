# Small random weights and the shipped vocabulary, so nothing is downloaded. It learns a few dozen
# pairs by heart, which shows that an install or a change works.
trainer:
  default_root_dir: runs/tiny
  max_epochs: 150
  check_val_every_n_epoch: 25
  gradient_clip_val: 1.0
model:
  class_path: csc.training.correction.MiatsTask
  init_args:
    backbone:
      name: null
      config:
        hidden_size: 64
        num_hidden_layers: 2
        num_attention_heads: 2
        intermediate_size: 128
        hidden_dropout_prob: 0.0
        attention_probs_dropout_prob: 0.0
    network:
      glyph: {layers: 1, width: 32, heads: 2, feedforward: 64}
      pinyin: {layers: 1, width: 32, heads: 2, feedforward: 64}
      decoder: {layers: 1, width: 64, heads: 2, feedforward: 128}
      lora_rank: 0
    optimizer:
      learning_rate: 4.0e-3
data:
  batch_tokens: 400

# The paper's model and nothing else, for a GPU. The paper gives no depths, τ or optimizer settings:
# the towers take BERT's shape, and the rest is what is usual for fine-tuning BERT.
# First run `csc data download sighan` and `csc data download wang271k`. To start from pretrained
# towers, add --model.pretrained_glyph and --model.pretrained_pinyin.
trainer:
  default_root_dir: runs/paper
  max_epochs: 6
  precision: bf16-mixed
  gradient_clip_val: 1.0
model:
  class_path: csc.training.correction.MiatsTask
  init_args:
    backbone:
      name: hfl/chinese-macbert-base
    network:
      glyph: {layers: 12, width: 768, heads: 12, feedforward: 3072, dropout: 0.1}
      pinyin: {layers: 12, width: 768, heads: 12, feedforward: 3072, dropout: 0.1}
      decoder: {layers: 3, width: 768, heads: 12, feedforward: 3072, dropout: 0.1}
      lora_rank: 0
      start_as_backbone: false
      han_only: false
      typo_bias: false
    loss: {correction: 0.8, detection: 0.1, contrastive: 0.1, per_character: false}
    optimizer:
      learning_rate: 5.0e-5
    threshold: 0.0
data:
  train: [wang271k, sighan13, sighan14, sighan15]
  test: [sighan15]
  batch_tokens: 1400

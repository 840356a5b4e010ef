# Pretrains the glyph tower of the preset `paper` on clean text, given with --data.train.
# It restores text from its images. A tower of BERT's shape starts from BERT's weights.
trainer:
  default_root_dir: runs/pretrain-glyph
  max_epochs: 1
  precision: bf16-mixed
  gradient_clip_val: 1.0
model:
  class_path: csc.training.pretraining.TowerTask
  init_args:
    tower: glyph
    stack: {layers: 12, width: 768, heads: 12, feedforward: 3072, dropout: 0.1}
    optimizer:
      learning_rate: 1.0e-4
data:
  typos: {rate: 0.0}
  batch_tokens: 4000

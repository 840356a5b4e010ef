# Goes on from the export of `default`, with other sentences and more kinds of typo.
seed_everything: 1
trainer:
  default_root_dir: runs/second-stage
  max_epochs: 1
  precision: bf16-mixed
  gradient_clip_val: 1.0
model:
  class_path: csc.training.correction.MiatsTask
  init_args:
    start_from: runs/first-stage-model
    optimizer: {learning_rate: 6e-4}
    suspicion: 0.0005
data:
  train:
    - $CSC_DATA/corpus/*.txt.xz
    - $CSC_DATA/sighan/train1?.tsv
    - $CSC_DATA/cscd-ns/train.tsv
    - $CSC_DATA/wang271k/sample.tsv
  seed: 1
  holdout: 0.25
  typos: {rate: 0.1, lookalike: 0.07, near_sound: 0.11}
  pair_noise: 0.5
  mask_rate: 0.08
  batch_tokens: 1600
  repeats:
    cscd-ns/train.tsv: 2
    sighan/train1?.tsv: 2
    cars-*.txt.xz: 0.7
    contracts-*.txt.xz: 1.4
    culture-*.txt.xz: 0.3
    dialogue-tatoeba.txt.xz: 1
    dialogue-kdconv.txt.xz: 0.28
    dialogue-*.txt.xz: 0.04
    encyclopedia-*.txt.xz: 0.24
    fiction-*.txt.xz: 0.18
    finance-*.txt.xz: 0.28
    games-crudnews.txt.xz: 0.49
    games-*.txt.xz: 0.17
    government-*.txt.xz: 0.084
    law-*.txt.xz: 0.025
    life-*.txt.xz: 0.25
    medicine-csl.txt.xz: 1.2
    medicine-*.txt.xz: 0.55
    news-xinwenlianbo.txt.xz: 0.014
    news-*.txt.xz: 0.042
    products-*.txt.xz: 0.42
    prose-*.txt.xz: 0.6
    school-*.txt.xz: 0.6
    science-*.txt.xz: 0.1
    sports-*.txt.xz: 0.25
    tech-*.txt.xz: 0.04

# The first stage of the shipped model: about an hour on two CPU cores with bf16.
# CSC_DATA names the data folder that docs/data.md describes.
seed_everything: 0
trainer:
  default_root_dir: runs/default
  max_epochs: 1
  precision: bf16-mixed
  gradient_clip_val: 1.0
model:
  class_path: csc.training.correction.MiatsTask
  init_args:
    backbone:
      name: google-bert/bert-base-chinese
      # Almost no sentence is seen twice, so dropout would only cost time.
      config: {hidden_dropout_prob: 0.0, attention_probs_dropout_prob: 0.0}
    suspicion: 0.0005
data:
  train:
    - $CSC_DATA/corpus/*.txt.xz
    - $CSC_DATA/sighan/train1?.tsv
    - $CSC_DATA/cscd-ns/train.tsv
    - $CSC_DATA/wang271k/sample.tsv
  holdout: 0.25
  # The rarer kinds of typo wait for the second stage.
  typos: {whole_word: 0, predicted_word: 0, swap: 0, traditional: 0}
  pair_noise: 0.3
  mask_rate: 0.08
  batch_tokens: 1200
  # News is half of the corpus; these even the domains out, to about 4M tokens.
  repeats:
    cscd-ns/train.tsv: 1.7
    sighan/train1?.tsv: 1.3
    cars-*.txt.xz: 0.7
    contracts-*.txt.xz: 1.4
    culture-*.txt.xz: 0.21
    dialogue-tatoeba.txt.xz: 1
    dialogue-kdconv.txt.xz: 0.28
    dialogue-*.txt.xz: 0.063
    encyclopedia-*.txt.xz: 0.21
    fiction-*.txt.xz: 0.15
    finance-*.txt.xz: 0.28
    games-crudnews.txt.xz: 0.49
    games-*.txt.xz: 0.17
    government-*.txt.xz: 0.084
    law-*.txt.xz: 0.032
    life-*.txt.xz: 0.23
    medicine-csl.txt.xz: 0.91
    medicine-*.txt.xz: 0.49
    news-xinwenlianbo.txt.xz: 0.014
    news-*.txt.xz: 0.042
    products-*.txt.xz: 0.42
    prose-*.txt.xz: 0.56
    school-*.txt.xz: 0.49
    science-*.txt.xz: 0.091
    sports-*.txt.xz: 0.21
    tech-*.txt.xz: 0.056

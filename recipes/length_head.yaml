# The data of length_head.py, as for csc fit's --data.
train:
  - $CSC_DATA/corpus/*.txt.xz
  - $CSC_DATA/cscd-ns/train.tsv
seed: 2
holdout: 0.25
typos: {rate: 0.02, length_rate: 0.07, clean_share: 0.08}
pair_noise: 1.0
batch_tokens: 600
repeats:
  cscd-ns/train.tsv: 0.5
  cars-*.txt.xz: 0.7
  contracts-*.txt.xz: 1.4
  culture-*.txt.xz: 0.3
  dialogue-tatoeba.txt.xz: 1
  dialogue-kdconv.txt.xz: 0.28
  dialogue-*.txt.xz: 0.04
  encyclopedia-*.txt.xz: 0.24
  fiction-*.txt.xz: 0.08
  finance-*.txt.xz: 0.28
  games-crudnews.txt.xz: 0.49
  games-*.txt.xz: 0.17
  government-*.txt.xz: 0.084
  law-*.txt.xz: 0.025
  life-*.txt.xz: 0.25
  medicine-csl.txt.xz: 1.2
  medicine-*.txt.xz: 0.55
  news-xinwenlianbo.txt.xz: 0.014
  news-*.txt.xz: 0.055
  products-*.txt.xz: 0.42
  prose-*.txt.xz: 0.6
  school-*.txt.xz: 0.6
  science-*.txt.xz: 0.1
  sports-*.txt.xz: 0.25
  tech-*.txt.xz: 0.35

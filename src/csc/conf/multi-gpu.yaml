# Spreads a run over every GPU of the machine. Give it after another preset:
#   csc fit --config paper --config multi-gpu
# For several machines, add --trainer.num_nodes and start the command on each.
trainer:
  accelerator: auto
  devices: auto
  strategy: ddp
  precision: bf16-mixed
data:
  workers: 2

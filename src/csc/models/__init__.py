"""MIATS as plain `nn.Module`s. Equation numbers are the paper's."""

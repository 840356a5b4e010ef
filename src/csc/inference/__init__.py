"""`Corrector`: the model, then the filter."""

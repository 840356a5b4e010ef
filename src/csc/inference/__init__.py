"""`Corrector`: the model, then the filter, then the dictionary."""

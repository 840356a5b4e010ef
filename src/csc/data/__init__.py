"""Training data: readers, made-up typos, batches."""

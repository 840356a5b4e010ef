"""Proofreads files: what `csc check` does."""

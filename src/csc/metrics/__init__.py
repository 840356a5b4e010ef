"""Scores for spelling correction."""

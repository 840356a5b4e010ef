"""The user's own words."""

from csc.inference.dictionary.dictionary import Dictionary

__all__ = ["Dictionary"]

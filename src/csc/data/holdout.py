"""Keeps sentences out of training, so that a filter can be fitted on text the model never saw."""

import zlib


def is_held_out(target: str, share: float) -> bool:
    """Depends on the correct sentence alone, so all its copies fall on one side."""
    return zlib.crc32(target.encode()) < share * 2**32

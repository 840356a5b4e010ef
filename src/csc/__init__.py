"""Corrects wrong characters (错别字) in Chinese text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from csc.errors import CscError
from csc.types import Correction, Edit

if TYPE_CHECKING:
    from csc.inference.corrector import Corrector
    from csc.inference.dictionary import Dictionary

__all__ = ["Correction", "Corrector", "CscError", "Dictionary", "Edit"]


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that `import csc` and `csc --help` stay instant.
    if name in ("Corrector", "Dictionary"):
        return getattr(import_module(f"csc.inference.{name.lower()}"), name)
    raise AttributeError(f"module 'csc' has no attribute {name!r}")

"""Proofreads Chinese text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from csc.errors import CscError
from csc.types import Correction, Edit, Finding

if TYPE_CHECKING:
    from csc.inference.corrector import Corrector
    from csc.rules.dictionary import Dictionary

__all__ = ["Correction", "Corrector", "CscError", "Dictionary", "Edit", "Finding"]

# Loaded on demand, so that `import csc` and `csc --help` stay instant.
_MODULES = {"Corrector": "csc.inference.corrector", "Dictionary": "csc.rules.dictionary"}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return getattr(import_module(_MODULES[name]), name)
    raise AttributeError(f"module 'csc' has no attribute {name!r}")

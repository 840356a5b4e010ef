"""Corrects wrong characters (错别字) in Chinese text."""

from typing import TYPE_CHECKING, Any

from csc.errors import CscError
from csc.types import Correction, Edit

if TYPE_CHECKING:
    from csc.inference.corrector import Corrector

__all__ = ["Correction", "Corrector", "CscError", "Edit"]


def __getattr__(name: str) -> Any:
    # Loaded on demand, so that `import csc` and `csc --help` stay instant.
    if name == "Corrector":
        from csc.inference.corrector import Corrector

        return Corrector
    raise AttributeError(f"module 'csc' has no attribute {name!r}")

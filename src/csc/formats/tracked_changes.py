"""Writes a replacement as Word's revision marks: `w:del`, then `w:ins`."""

from collections.abc import Iterable
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count
from typing import Any

from lxml import etree

AUTHOR = "csc"

_KEEP_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Tracker:
    def __init__(self, parts: Iterable[Any]) -> None:
        """`parts` are the root elements of a document, among which revision ids must be unique."""
        roots = list(parts)
        self.w = f"{{{etree.QName(roots[0]).namespace}}}"
        used = {element.get(f"{self.w}id") for root in roots for element in root.iter("{*}*")}
        self.ids = (name for name in map(str, count(1)) if name not in used)
        self.date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def replace(self, text: Any, index: int, replacement: str) -> None:
        """Replaces one character of a `w:t`, which keeps what stands before it."""
        run, written = text.getparent(), text.text
        deletion = self._revision("del", self._run(run, "delText", written[index]))
        insertion = self._revision("ins", self._run(run, "t", replacement))
        rest = self._run(run, "t", written[index + 1 :])
        rest.extend(list(text.itersiblings()))
        text.text = written[:index]
        text.set(_KEEP_SPACE, "preserve")
        run.addnext(deletion)
        if self._has_content(rest):
            deletion.addnext(rest)
        outer = run.getparent()
        if not index:
            run.remove(text)
        if not self._has_content(run):
            outer.remove(run)
        if outer.tag in (f"{self.w}ins", f"{self.w}moveTo"):
            self._split_after(outer, deletion)
            outer.addnext(insertion)
        elif (following := deletion.getnext()) is not None and self._is_ours(following, "del"):
            # The next character was replaced too, and the two are accepted or rejected as a word.
            following.insert(0, deletion[0])
            following.getnext().insert(0, insertion[0])
            outer.remove(deletion)
        else:
            deletion.addnext(insertion)

    def _is_ours(self, element: Any, kind: str) -> bool:
        following = element.getnext()
        return (
            element.tag == self.w + kind
            and (element.get(f"{self.w}author"), element.get(f"{self.w}date"))
            == (AUTHOR, self.date)
            and following is not None
            and following.tag == f"{self.w}ins"
        )

    def _split_after(self, revision: Any, child: Any) -> None:
        """Someone else's insertion cannot hold ours."""
        if later := list(child.itersiblings()):
            second_half = self._renumbered(revision.makeelement(revision.tag, revision.attrib))
            second_half.extend(later)
            revision.addnext(second_half)

    def _run(self, model: Any, tag: str, text: str) -> Any:
        """A run in the format of `model`."""
        run = model.makeelement(model.tag, model.attrib)
        run.extend(self._renumbered(deepcopy(style)) for style in model.findall(f"{self.w}rPr"))
        if text:
            etree.SubElement(run, self.w + tag, {_KEEP_SPACE: "preserve"}).text = text
        return run

    def _revision(self, tag: str, run: Any) -> Any:
        marks = {"id": next(self.ids), "author": AUTHOR, "date": self.date}
        revision = run.makeelement(self.w + tag, {self.w + name: v for name, v in marks.items()})
        revision.append(run)
        return revision

    def _renumbered(self, element: Any) -> Any:
        for each in element.iter("{*}*"):
            if each.get(f"{self.w}id") is not None:
                each.set(f"{self.w}id", next(self.ids))
        return element

    def _has_content(self, run: Any) -> bool:
        return any(child.tag != f"{self.w}rPr" for child in run)

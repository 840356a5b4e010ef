"""The paragraphs of a part of a Word document, and which of their text Word would refill."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from lxml import etree

# Deleted text and readings.
_UNSEEN = ("{*}del", "{*}moveFrom", "{*}rt")
_SPACES = {"tab": "\t", "br": "\v", "cr": "\v"}
_LINE_END = re.compile("[\r\n]")
_FILLED_CONTROL = ("{*}dataBinding", "{*}showingPlcHdr", "{*}dropDownList", "{*}date")


class Text(NamedTuple):
    element: Any
    """A `w:t`, or None for a tab or a break."""
    text: str


class Paragraph(NamedTuple):
    texts: list[Text]
    copies: list[list[Text]]
    """The same in the copy of its text box that is kept for old programs."""


def paragraphs(root: Any) -> list[Paragraph]:
    found: list[Paragraph] = []
    originals: dict[tuple[Any, str], list[Paragraph]] = defaultdict(list)
    copies_seen: Counter[tuple[Any, str]] = Counter()
    for element in root.iter(tag(root, "p")):
        if next(element.iterancestors(*_UNSEEN), None) is not None:
            continue
        texts = list(_texts(element))
        boxes = list(element.iterancestors("{*}AlternateContent"))
        key = (boxes[-1] if boxes else None, joined(texts))
        if next(element.iterancestors("{*}Fallback"), None) is None:
            found.append(Paragraph(texts, []))
            originals[key].append(found[-1])
        elif twins := originals[key]:
            twins[copies_seen[key] % len(twins)].copies.append(texts)
            copies_seen[key] += 1
    return found


def joined(texts: list[Text]) -> str:
    return "".join(text for _, text in texts)


def refilled(root: Any) -> dict[Any, str]:
    """The `w:t` elements that are not the writer's to change, each with the reason."""
    text, reasons, open_fields = tag(root, "t"), {}, 0
    for element in root.iter(text, tag(root, "fldChar")):
        if element.tag != text:
            kind = element.get(tag(root, "fldCharType"))
            open_fields = max(open_fields + (kind == "begin") - (kind == "end"), 0)
        elif open_fields or next(element.iterancestors("{*}fldSimple"), None) is not None:
            reasons[element] = "Word refills this field"
    for settings in root.iter(tag(root, "sdtPr")):
        locks = (lock.get(tag(root, "val")) for lock in settings.iterchildren("{*}lock"))
        if set(locks) - {"unlocked"} or list(settings.iterchildren(*_FILLED_CONTROL)):
            reason = "this content control is locked, or filled by Word"
            reasons |= dict.fromkeys(settings.getparent().iter(text), reason)
    return reasons


def tag(element: Any, name: str) -> str:
    """Strict and transitional documents have different namespaces."""
    return etree.QName(etree.QName(element).namespace, name).text


def _texts(paragraph: Any) -> Iterator[Text]:
    """A text box within a paragraph has paragraphs of its own."""
    for run in paragraph.iter(tag(paragraph, "r")):
        if next(run.iterancestors(paragraph.tag, "{*}Fallback", *_UNSEEN)) is not paragraph:
            continue
        for child in run.iterchildren("{*}t", *(f"{{*}}{name}" for name in _SPACES)):
            if space := _SPACES.get(etree.QName(child).localname):
                yield Text(None, space)
            elif child.text:
                yield Text(child, _LINE_END.sub(" ", child.text))

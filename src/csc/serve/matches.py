"""Findings as LanguageTool's matches."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from csc.formats.plain import plain_prose
from csc.formats.prose import Prose
from csc.rules import RULES
from csc.serve.reasons import likenesses
from csc.serve.utf16 import Utf16
from csc.serve.words import written_word
from csc.text.sentences import SentenceFinder, Span
from csc.types import Edit, Finding

CATEGORY_ID = "TYPOS"
# Plug-ins offer and apply the user's dictionary only where a rule's id has this.
SPELLER = "_SPELLER_RULE"

_LIKENESSES = {"sound": "音近", "shape": "形近"}
_MOST_REPLACEMENTS = 3
_LEAST_CONFIDENCE = 0.1


def rule_id(rule: str) -> str:
    return "CSC_" + rule.upper().replace("-", "_")


class AnnotatedText:
    """The client's text, that text without markup, and that again without hard wrapping."""

    def __init__(self, parts: Sequence[tuple[str, str, str]]) -> None:
        """Each part's text, its markup, and what that markup reads as."""
        self.source = "".join(text + markup for text, markup, _ in parts)
        self._plain, offset = Prose(), 0
        for text, markup, read_as in parts:
            self._plain.add(text, offset)
            self._plain.add(read_as)
            offset += len(text + markup)
        self.prose = plain_prose(self._plain.text)

    def matches(self, findings: Sequence[Finding]) -> Iterator[dict[str, Any]]:
        text, done = self.prose.text, 0
        units, finder = Utf16(self.source), SentenceFinder(text)
        for index, finding in enumerate(findings, 1):
            limit = findings[index].start if index < len(findings) else len(text)
            start, done = self._word(finding.options[0], done, limit)
            origins = [self._origin(at) for at in range(start, done)]
            if not origins or origins[0] is None or origins[-1] is None:
                continue
            offset, length = units(origins[0]), units(origins[-1] + 1) - units(origins[0])
            sentence, at = finder.around(start, done)
            within = Utf16(sentence)
            context = {"offset": within(at), "length": within(at + done - start) - within(at)}
            before, after = text[start : finding.start], text[finding.end : done]
            yield _match(finding, before, after, self._is_unbroken(start, done)) | {
                "offset": offset,
                "length": length,
                "context": {"text": sentence} | context,
                "sentence": sentence,
            }

    def _word(self, edit: Edit, first: int, last: int) -> Span:
        """As much of the edit's word as lies within bounds, and takes in no markup."""
        word_start, word_end = written_word(self.prose.text, edit)
        start, end = edit.start, edit.end
        while start > max(word_start, first) and self._is_unbroken(start - 1, end):
            start -= 1
        while end < min(word_end, last) and self._is_unbroken(start, end + 1):
            end += 1
        return start, end

    def _is_unbroken(self, start: int, end: int) -> bool:
        origins = [self._origin(at) for at in range(start, end)]
        return all(a is not None and a + 1 == b for a, b in pairwise(origins))

    def _origin(self, at: int) -> int | None:
        in_plain = self.prose.origin(at)
        return None if in_plain is None else self._plain.origin(in_plain)


def _match(finding: Finding, before: str, after: str, replaceable: bool) -> dict[str, Any]:
    """A replacement across markup would delete it, so there only the message gives the fix."""
    best, *others = finding.options
    options = [best, *(other for other in others if other.confidence >= _LEAST_CONFIDENCE)]
    written = before + best.original + after
    words = [before + option.replacement + after for option in options[:_MOST_REPLACEMENTS]]
    kind = RULES[finding.rule].message["zh"]
    why = "、".join(_LIKENESSES[name] for name in likenesses(best)) or kind
    return {
        "message": f"“{written}”可能应为“{words[0]}”（{why}）",
        "shortMessage": kind,
        "replacements": [{"value": word} for word in words if replaceable],
        "rule": {
            "id": rule_id(finding.rule) + SPELLER * (len(written) > 1),
            "subId": finding.rule,
            "description": kind,
            "issueType": "misspelling",
            "category": {"id": CATEGORY_ID, "name": "错别字"},
        },
        # Not in the specification, but LanguageTool sends them and typed clients require them.
        "type": {"typeName": "UnknownWord"},
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }

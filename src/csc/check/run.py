"""One run of `csc check`: reads, checks, writes and reports."""

import errno
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, TextIO

from tqdm import tqdm

from csc.check import reports
from csc.check.batches import checked
from csc.check.findings import FileFinding, findings_in
from csc.check.interactive import Interview
from csc.check.settings import Settings
from csc.check.storage import load, replace_content
from csc.check.walk import search
from csc.errors import InputError
from csc.formats import MAX_BYTES, Document, Plan, open_document
from csc.inference.corrector import Corrector
from csc.types import Finding

Mode = Literal["list", "diff", "write", "interactive"]

_MAY_BE_MEANT = "only the author knows this name or term"


class Piped(NamedTuple):
    """Standard input."""

    name: str
    data: bytes
    read_as: str | None


class Run:
    def __init__(self, corrector: Corrector, settings: Settings, mode: Mode) -> None:
        self.corrector, self.settings, self.mode = corrector, settings, mode
        self.errors: list[InputError] = []
        self.left: list[FileFinding] = []
        self.files = self.fixed = 0
        self.interview = Interview()
        self.report = sys.stderr if mode == "diff" else sys.stdout
        self.piped: Document | None = None

    def check(
        self, paths: Sequence[Path], piped: Piped | None = None, read_as: str | None = None
    ) -> int:
        """`read_as` is the format of the files among `paths`. Gives the exit status."""
        if piped and self.mode == "write":
            self.report = sys.stderr
        found = search(paths, self.settings)
        total = sum(map(_size, found.files)) + (len(piped.data) if piped else 0)
        documents = self._documents(found.files, piped, dict.fromkeys(paths, read_as))
        with tqdm(
            total=total, unit="B", unit_scale=True, delay=1, leave=False, disable=None
        ) as bar:
            for result in checked(documents, self.corrector, None if bar.disable else bar.update):
                bar.clear()
                if isinstance(result, InputError):
                    self._fail(result)
                else:
                    self._settle(*result)
                if self.interview.over:
                    break
        if at_the_end := reports.AT_THE_END.get(self.settings.format):
            self._say(at_the_end(self.left, self.errors), self.report)
        self._say(self._summary(found.skipped), sys.stderr)
        return 2 if self.errors else int(bool(self.left or (self.fixed and self.mode == "diff")))

    def _documents(
        self, found: list[Path | InputError], piped: Piped | None, formats: dict[Path, str | None]
    ) -> Iterator[Document | InputError]:
        encoding = self.settings.encoding
        for source in [piped, *found] if piped else found:
            try:
                if isinstance(source, Path):
                    yield open_document(str(source), load(source), encoding, formats.get(source))
                elif isinstance(source, Piped):
                    self.piped = open_document(source.name, source.data, encoding, source.read_as)
                    yield self.piped
                else:
                    yield source
            except InputError as error:
                filters = self.mode == "write" and isinstance(source, Piped)
                if filters and piped and len(piped.data) <= MAX_BYTES:
                    sys.stdout.buffer.write(piped.data)
                yield error

    def _settle(self, document: Document, found: list[Finding]) -> None:
        self.files += 1
        plan = document.plan(each.options[0] for each in found)
        if self.mode != "interactive":
            plan = plan.without(
                {each.options[0]: _MAY_BE_MEANT for each in found if not each.automatic}
            )
        findings = findings_in(document, plan)
        chosen = [each.edit for each in self._chosen([f for f in findings if not f.obstacle])]
        if len(chosen) < len(found):  # An edit may be harmless only together with another.
            plan = document.plan(chosen)
        try:
            self._apply(document, plan)
        except InputError as error:
            self._fail(error)
            plan = Plan()
        left = [finding for finding in findings if finding.edit not in plan.splices]
        self.fixed += len(findings) - len(left)
        self.left += left
        if shown := reports.AS_FOUND.get(self.settings.format):
            unseen = (each for each in left if each.obstacle or self.mode != "interactive")
            self._say("".join(map(shown, unseen)), self.report)

    def _chosen(self, findings: list[FileFinding]) -> list[FileFinding]:
        if self.mode == "interactive":
            return self.interview.accepted(findings)
        sure = (each for each in findings if each.edit.confidence >= self.settings.write_threshold)
        return [] if self.mode == "list" else list(sure)

    def _apply(self, document: Document, plan: Plan) -> None:
        if self.mode == "write" and document is self.piped:
            content = document.data  # Whoever reads the pipe must get the text back.
            try:
                content = document.written(plan)
            finally:
                sys.stdout.buffer.write(content)
        elif plan.changes and self.mode == "diff":
            sys.stdout.write(reports.as_diff(document, plan))
        elif plan.changes:
            replace_content(Path(document.name), document.data, document.written(plan))

    def _say(self, text: str, stream: TextIO) -> None:
        """Files are fixed to the last, even if nobody reads the report any more."""
        try:
            stream.write(text)
            stream.flush()
        except OSError as error:
            closed = error.errno in (errno.EPIPE, errno.EINVAL)  # The second is Windows' word.
            if not (closed and self.mode in ("write", "interactive")):
                raise
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())

    def _fail(self, error: InputError) -> None:
        self.errors.append(error)
        self._say(f"csc: {reports.printable(str(error))}\n", sys.stderr)

    def _summary(self, skipped: Counter[str]) -> str:
        parts = [
            f"{_counted(self.fixed + len(self.left), 'finding')} in {_counted(self.files, 'file')}"
        ]
        if self.mode != "list":
            verb = "would be fixed" if self.mode == "diff" else "fixed"
            parts.append(f"{self.fixed} {verb}, {len(self.left)} left")
        if skipped:
            types = ", ".join(f"{number:,} {suffix}" for suffix, number in skipped.most_common())
            parts.append(f"{_counted(skipped.total(), 'document')} skipped ({types})")
        if self.errors:
            parts.append(_counted(len(self.errors), "error"))
        return "; ".join(parts) + ".\n"


def _size(found: Path | InputError) -> int:
    with suppress(OSError):  # Reading it will tell what is wrong.
        return found.stat().st_size if isinstance(found, Path) else 0
    return 0


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"

"""One run of `csc check`: reads, checks, writes and reports."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from tqdm import tqdm

from csc.check import reports
from csc.check.batches import checked
from csc.check.findings import Finding, Fix, confidence, edits_of
from csc.check.interactive import Interview
from csc.check.settings import Settings
from csc.check.storage import load, replace_content
from csc.check.walk import files_to_check
from csc.errors import InputError
from csc.formats import MAX_BYTES, Document, open_document
from csc.inference.corrector import Corrector

Mode = Literal["list", "diff", "write", "interactive"]


class Run:
    def __init__(self, corrector: Corrector, settings: Settings, mode: Mode) -> None:
        self.corrector, self.settings, self.mode = corrector, settings, mode
        self.errors: list[InputError] = []
        self.left: list[Finding] = []
        self.files = self.fixed = 0
        self.interview = Interview()
        self.report = sys.stderr if mode == "diff" else sys.stdout
        self.piped: Document | None = None

    def check(self, paths: Sequence[Path], piped: tuple[str, bytes] | None = None) -> int:
        """`piped` is the name and content of standard input. Gives the exit status."""
        if piped and self.mode == "write":
            self.report = sys.stderr
        found = list(files_to_check(paths, self.settings))
        sizes = (path.stat().st_size for path in found if isinstance(path, Path) and path.is_file())
        total = sum(sizes) + (len(piped[1]) if piped else 0)
        with tqdm(
            total=total, unit="B", unit_scale=True, delay=1, leave=False, disable=None
        ) as bar:
            progress = None if bar.disable else bar.update
            for result in checked(self._documents(found, piped), self.corrector, progress):
                bar.clear()
                if isinstance(result, InputError):
                    self._fail(result)
                else:
                    self._settle(*result)
                if self.interview.over:
                    break
        if at_the_end := reports.AT_THE_END.get(self.settings.format):
            self.report.write(at_the_end(self.left, self.errors))
        self.report.flush()
        print(self._summary(), file=sys.stderr)
        return 2 if self.errors else int(bool(self.left or (self.fixed and self.mode == "diff")))

    def _documents(
        self, found: list[Path | InputError], piped: tuple[str, bytes] | None
    ) -> Iterator[Document | InputError]:
        for source in [piped, *found] if piped else found:
            try:
                if isinstance(source, Path):
                    yield open_document(str(source), load(source), self.settings.encoding)
                elif isinstance(source, tuple):
                    self.piped = open_document(*source, self.settings.encoding)
                    yield self.piped
                else:
                    yield source
            except InputError as error:
                if (
                    self.mode == "write"
                    and isinstance(source, tuple)
                    and len(source[1]) <= MAX_BYTES
                ):
                    sys.stdout.buffer.write(source[1])
                yield error

    def _settle(self, document: Document, fixes: list[Fix]) -> None:
        self.files += 1
        taken = self._chosen([fix for fix in fixes if all(document.can_hold(f.edit) for f in fix)])
        try:
            self._apply(document, taken)
        except InputError as error:
            self._fail(error)
            taken = []
        done = {edit.start for edit in edits_of(taken)}
        left = [finding for fix in fixes for finding in fix if finding.edit.start not in done]
        self.fixed += len(done)
        self.left += left
        if (shown := reports.AS_FOUND.get(self.settings.format)) and self.mode != "interactive":
            self.report.writelines(map(shown, left))
            self.report.flush()

    def _chosen(self, fixes: list[Fix]) -> list[Fix]:
        if self.mode == "interactive":
            return self.interview.accepted(fixes)
        sure = (fix for fix in fixes if confidence(fix) >= self.settings.write_threshold)
        return [] if self.mode == "list" else list(sure)

    def _apply(self, document: Document, fixes: list[Fix]) -> None:
        edits = edits_of(fixes)
        if self.mode == "write" and document is self.piped:
            content = document.data  # Whoever reads the pipe must get the text back.
            try:
                content = document.edited(edits)
            finally:
                sys.stdout.buffer.write(content)
        elif edits and self.mode == "diff":
            sys.stdout.write(reports.as_diff(document, edits))
        elif edits:
            replace_content(Path(document.name), document.data, document.edited(edits))

    def _fail(self, error: InputError) -> None:
        self.errors.append(error)
        print(f"csc: {reports.printable(str(error))}", file=sys.stderr)

    def _summary(self) -> str:
        parts = [
            f"{_counted(self.fixed + len(self.left), 'finding')} in {_counted(self.files, 'file')}"
        ]
        if self.mode != "list":
            verb = "would be fixed" if self.mode == "diff" else "fixed"
            parts.append(f"{self.fixed} {verb}, {len(self.left)} left")
        if self.errors:
            parts.append(_counted(len(self.errors), "error"))
        return "; ".join(parts) + "."


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"

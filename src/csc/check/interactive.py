"""Asks about each fix at the terminal."""

import sys

from csc.check.findings import FileFinding
from csc.check.reports import as_text

_PROMPT = "Fix it? [y]es, [n]o, [a]ll the rest of this file, [s]kip the rest of it, [q]uit: "


class Interview:
    def __init__(self) -> None:
        self.over = False

    def accepted(self, findings: list[FileFinding]) -> list[FileFinding]:
        """Quitting, in whatever way, keeps the answers so far."""
        taken: list[FileFinding] = []
        for index, finding in enumerate(findings):
            answer = self._ask(finding)
            if answer == "a":
                return taken + findings[index:]
            if answer in "sq":
                self.over = answer == "q"
                break
            taken += [finding] * (answer == "y")
        return taken

    def _ask(self, finding: FileFinding) -> str:
        print(as_text(finding), end="", file=sys.stderr)
        while True:
            print(_PROMPT, end="", file=sys.stderr, flush=True)
            try:
                typed = sys.stdin.buffer.readline()
            except KeyboardInterrupt:
                typed = b""
            answer = typed.strip()[:1].lower().decode("ascii", "ignore") if typed else "q"
            if answer and answer in "ynasq":
                print(file=sys.stderr)
                return answer

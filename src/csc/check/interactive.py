"""Asks about each fix at the terminal."""

import sys

from csc.check.findings import Fix
from csc.check.reports import as_text

_PROMPT = "Fix it? [y]es, [n]o, [a]ll the rest of this file, [s]kip the rest of it, [q]uit: "


class Interview:
    def __init__(self) -> None:
        self.over = False

    def accepted(self, fixes: list[Fix]) -> list[Fix]:
        """Quitting, in whatever way, keeps the answers so far."""
        taken: list[Fix] = []
        for index, fix in enumerate(fixes):
            answer = self._ask(fix)
            if answer == "a":
                return taken + fixes[index:]
            if answer in "sq":
                self.over = answer == "q"
                break
            taken += [fix] * (answer == "y")
        return taken

    def _ask(self, fix: Fix) -> str:
        print(*map(as_text, fix), sep="", end="", file=sys.stderr)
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

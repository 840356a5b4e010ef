import re

import pytest
from hypothesis import strategies as st

from csc.types import Edit


@pytest.fixture(scope="session")
def edits_of():
    """An edit for each place at which a document's prose matches `wrong`."""

    def find(document, wrong, right):
        found = re.finditer(wrong, document.prose.text)
        return [Edit(*match.span(), match[0], right, 1) for match in found]

    return find


@pytest.fixture(scope="session")
def some_edits():
    """A strategy for edits of a text that do not overlap, some of which look like markup."""

    @st.composite
    def edits(draw, text):
        starts = sorted(draw(st.sets(st.integers(0, len(text)), min_size=1, max_size=4)))
        spans = [
            (start, min(start + draw(st.integers(0, 3)), limit))
            for start, limit in zip(starts, [*starts[1:], len(text)], strict=True)
        ]
        new = st.text("气书馆", max_size=3) | st.text("气B*&<>[]`\\_#。", max_size=3)
        return [Edit(start, end, text[start:end], draw(new), 1) for start, end in spans]

    return edits

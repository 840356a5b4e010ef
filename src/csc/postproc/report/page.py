"""Tables and plots as one HTML page that loads nothing."""

import io
from collections.abc import Mapping, Sequence
from html import escape

from matplotlib.axes import Axes
from matplotlib.figure import Figure

_STYLE = """
body {font: 16px/1.5 system-ui, sans-serif; color: #222}
body {max-width: 58rem; margin: 2rem auto; padding: 0 1rem}
h2 {margin-top: 2.5rem}
.table {overflow-x: auto}
table {border-collapse: collapse; font-variant-numeric: tabular-nums; margin: 1rem 0}
th, td {padding: .3rem .7rem; text-align: right; border-bottom: 1px solid #ddd}
th:first-child {text-align: left}
svg {max-width: 100%; height: auto}
"""


def page(title: str, parts: Sequence[str]) -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>"
        f"<h1>{escape(title)}</h1>\n{''.join(parts)}</html>\n"
    )


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>\n"


def section(title: str, text: str, *parts: str) -> str:
    return f"<h2>{escape(title)}</h2>{paragraph(text)}{''.join(parts)}"


def table(corner: str, rows: Mapping[str, Mapping[str, float]]) -> str:
    """Fractions, shown in percent."""
    head = "".join(f"<th>{escape(name)}</th>" for name in (corner, *next(iter(rows.values()))))
    body = ""
    for name, row in rows.items():
        cells = "".join(f"<td>{100 * value:.1f}</td>" for value in row.values())
        body += f"<tr><th>{escape(name)}</th>{cells}</tr>"
    return f'<div class="table"><table><tr>{head}</tr>{body}</table></div>\n'


def new_plot(x_label: str, y_label: str) -> Axes:
    axes = Figure(figsize=(7.5, 3.8), layout="constrained").subplots()
    axes.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def drawn(axes: Axes) -> str:
    figure = axes.get_figure(root=True)
    assert figure
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return "<svg" + svg.getvalue().partition("<svg")[2]

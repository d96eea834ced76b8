"""What the plots share: a look, a style for each solver, and saving."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.figure import Figure

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#8c6d31")
INK, FAINT = "#1f2328", "#8a929b"
_MARKERS = "osD^vPX"
_DASHES = ("-", "--", "-.")
_FONT = "DejaVu Sans"
_LOOK: Any = {
    "font.family": _FONT,
    "font.size": 8.5,
    "text.parse_math": False,  # names are the user's, and may hold a $
    "text.usetex": False,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": FAINT,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e9ecef",
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 1.5,
    "lines.markersize": 4,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "svg.fonttype": "none",
    "svg.hashsalt": "kenzan",
    "pdf.fonttype": 42,
}
_LONGEST_NAME = 44
_LEGEND_WIDTH = 66  # characters


@dataclass(frozen=True)
class Plot:
    name: str
    caption: str
    svg: str
    pdf: bytes


@contextmanager
def house_style() -> Iterator[None]:
    with matplotlib.rc_context(_LOOK), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def style_of(index: int) -> dict[str, Any]:
    """Colour and marker both differ, so that a plot can be printed in grey."""
    turn, colour = divmod(index, len(COLOURS))
    marker, dashes = _MARKERS[index % len(_MARKERS)], _DASHES[turn % len(_DASHES)]
    return {"color": COLOURS[colour], "marker": marker, "linestyle": dashes}


def new_figure(width: float, height: float) -> Figure:
    return Figure((width, height), layout="constrained", facecolor="white")


def short(name: str, width: int = _LONGEST_NAME) -> str:
    """Cut in the middle, since swept solvers differ at the end."""
    keep = (width - 1) // 2
    return name if len(name) <= width else f"{name[:keep]}…{name[-keep:]}"


def add_legend(figure: Figure, lines: Sequence[Any], names: Sequence[str]) -> None:
    labels = [short(name) for name in names]
    fits_one_line = sum(len(label) + 8 for label in labels) <= _LEGEND_WIDTH
    columns = len(labels) if fits_one_line else _LEGEND_WIDTH // (max(map(len, labels)) + 8)
    legend = figure.legend(lines, ["-"] * len(lines), loc="outside lower center", ncols=columns)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)  # set afterwards, since a legend may skip labels that start with _
    figure.set_figheight(figure.get_figheight() + 0.19 * -(-len(labels) // columns))


def saved(figure: Figure, name: str, caption: str) -> Plot:
    svg, pdf = io.StringIO(), io.BytesIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    figure.set_layout_engine("none")  # it is laid out by now
    figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return Plot(name, caption, _compact(svg.getvalue()), pdf.getvalue())


def _compact(svg: str) -> str:
    """The same picture in half the bytes, with fonts for readers who lack matplotlib's."""

    def tidy(tag: re.Match[str]) -> str:
        text = re.sub(r"(\.\d\d)\d+", r"\1", " ".join(tag[0].split()))
        text = re.sub(r'^<g id="[^"]*"', "<g", text)
        return text.replace(f"'{_FONT}'", f"'{_FONT}', Verdana, sans-serif")

    return re.sub(r"\n\s*", "", re.sub(r"<[^>]*>", tidy, svg[svg.index("<svg") :])) + "\n"

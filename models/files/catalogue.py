"""The formats, and which of them a file is in. A new format is a module and a line below."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError, unknown
from ..kind import kind_names
from ..maze.formats import dimacs, drawn, edgelist, edges, graphml, matrix, movingai, walled
from ..puzzle import Puzzle
from ..sliding.formats import blocks as rows
from ..sliding.formats import lines as boards
from ..sliding.formats import pairs
from ..sudoku.formats import blocks, fpuzzles, lines, opensudoku
from . import native
from .hints import Hints, notes
from .sources import Evidence, NotAPuzzle, Source
from .text import content

Entry = Puzzle | InputError


@dataclass(frozen=True)
class Format:
    """`kind` is None for Kenzan's own files."""

    name: str
    kind: str | None
    recognise: Callable[[Source], Evidence]
    read: Callable[[Source], Iterator[Entry]]
    write: Callable[[Sequence[Any]], str] | None = None


# Between equal evidence the first wins, unless both merely fit.
FORMATS = (
    Format("opensudoku", "sudoku", opensudoku.recognise, opensudoku.read, opensudoku.write),
    Format("graphml", "maze", graphml.recognise, graphml.read, graphml.write),
    Format("jsonl", None, native.recognise_lines, native.read_lines, native.write_lines),
    Format("dimacs", "maze", dimacs.recognise, dimacs.read, dimacs.write),
    Format("yaml", None, native.recognise, native.read, native.write_yaml),
    Format("fpuzzles", "sudoku", fpuzzles.recognise, fpuzzles.read_links),
    Format("map", "maze", movingai.recognise_map, movingai.read_map),
    Format("scen", "maze", movingai.recognise_scenarios, movingai.read_scenarios),
    Format("edgelist", "maze", edgelist.recognise, edgelist.read),
    Format("walls", "maze", walled.recognise, walled.read),
    Format("pairs", "sliding", pairs.recognise, pairs.read),
    Format("ascii", "maze", drawn.recognise, drawn.read, drawn.write),
    Format("lines", "sudoku", lines.recognise, lines.read, lines.write),
    Format("boards", "sliding", boards.recognise, boards.read, boards.write),
    Format("grid", "sudoku", blocks.recognise, blocks.read, blocks.write),
    Format("rows", "sliding", rows.recognise, rows.read, rows.write),
    Format("matrix", "maze", matrix.recognise, matrix.read, matrix.write),
    Format("edges", "maze", edges.recognise, edges.read, edges.write),
)
_NAMED = {each.name: each for each in FORMATS}

# Other names, which are file suffixes too, and the formats that they may stand for.
ALIASES: dict[str, tuple[Format, ...]] = {
    "yml": (_NAMED["yaml"],),
    "json": (replace(_NAMED["yaml"], write=native.write_json),),
    "sdm": (_NAMED["lines"],),
    "sdk": (_NAMED["grid"],),
    "ss": (replace(_NAMED["grid"], write=blocks.write_bordered),),
    "col": (_NAMED["dimacs"],),
    "csv": (
        replace(_NAMED["lines"], write=lines.write_csv),
        replace(_NAMED["boards"], write=boards.write_csv),
        _NAMED["grid"],
        _NAMED["rows"],
        _NAMED["edges"],
        _NAMED["matrix"],
    ),
}
NAMES = (*_NAMED, *ALIASES)


def formats_named(name: str) -> tuple[Format, ...]:
    if (word := name.lower()) not in NAMES:
        hint = unknown("format", name, NAMES)
        raise InputError(hint if "; " in hint else f"{hint}; expected one of: {', '.join(NAMES)}")
    return ALIASES.get(word) or (_NAMED[word],)


def candidates(hints: Hints) -> list[Format]:
    """The formats that the hints leave open."""
    if hints.kind is not None and hints.kind not in kind_names():
        raise InputError(unknown("kind", hints.kind, kind_names()))
    named = FORMATS if hints.format is None else formats_named(hints.format)
    if not (left := [each for each in named if hints.kind in (None, each.kind or hints.kind)]):
        raise InputError(f"the format {hints.format} holds no {hints.kind} puzzles")
    return left


def is_telling(hints: Hints, line: str) -> bool:
    """Whether the line is a whole puzzle, and could hardly be a part of one."""
    if native.is_record(line) or fpuzzles.is_link(line):
        return True
    names = {each.name for each in candidates(hints)}
    is_sudoku = "lines" in names and lines.is_telling(line)
    return is_sudoku or ("boards" in names and boards.is_telling(line, hints))


def with_settled_hints(source: Source) -> Source:
    """The source, with what its own `# format:` line says, and what a start implies."""
    hints, noted = source.hints, notes(source.head).get("format", [""])[0].lower()
    if hints.format is None and noted in _NAMED and _NAMED[noted] in candidates(hints):
        hints = replace(hints, format=noted) if _NAMED[noted].kind else hints
    if hints.start is not None and not hints.is_sure:
        hints = replace(hints, kind="maze")
    return replace(source, hints=hints)


def choose(source: Source) -> tuple[Format, Evidence]:
    open_ones = candidates(source.hints)
    if len(open_ones) == 1:
        return open_ones[0], Evidence.MARKED
    weighed = []
    for each in open_ones:
        if (evidence := each.recognise(source)) == Evidence.MARKED:
            return each, evidence
        weighed.append((each, evidence))
    fitting = [each for each, evidence in weighed if evidence == Evidence.FITS]
    if len(fitting) > 1:
        raise _ambiguous(fitting, source)
    chosen, evidence = max(weighed, key=lambda pair: pair[1])
    if evidence:
        return chosen, evidence
    if not any(map(content, source.head)):
        raise NotAPuzzle("holds no puzzle", place=source.place())
    cause = "this is in no format that Kenzan can tell; --format names one"
    raise NotAPuzzle(cause, place=source.place(1))


def _ambiguous(fitting: list[Format], source: Source) -> InputError:
    is_of_one_kind = len({each.kind for each in fitting}) < len(fitting)
    what = " or ".join(f"{each.kind} {each.name}" for each in fitting)
    flags = (f"--format {f.name}" if is_of_one_kind else f"--kind {f.kind}" for f in fitting)
    return InputError(f"this could be {what}; say {' or '.join(flags)}", place=source.place())

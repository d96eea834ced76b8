"""The formats of sliding puzzles."""

from dataclasses import replace

from ...files.format import Catalogue, Format
from . import blocks, lines, pairs, tiles

_BOARDS = Format(
    "boards",
    "sliding",
    14,
    lines.recognise,
    lines.read,
    lines.write,
    lines.is_telling,
    is_list=True,
)
_ROWS = Format("rows", "sliding", 16, blocks.recognise, blocks.read, blocks.write, is_list=True)

CATALOGUE = Catalogue(
    formats=(Format("pairs", "sliding", 11, pairs.recognise, pairs.read), _BOARDS, _ROWS),
    aliases={"csv": [replace(_BOARDS, write=lines.write_csv), _ROWS]},
    overridden=lambda puzzle, hints: puzzle.replace(goal=tiles.shaped(hints.goal, puzzle.width)),
)

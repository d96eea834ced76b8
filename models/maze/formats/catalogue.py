"""The formats of mazes."""

from ...files.format import Catalogue, Format
from . import (
    arrows,
    cells,
    dimacs,
    dot,
    drawn,
    edgelist,
    edges,
    graphml,
    graphs,
    matrix,
    movingai,
    nodelink,
    pacman,
    walled,
)

_DIMACS = Format("dimacs", "maze", 4, dimacs.recognise, dimacs.read, dimacs.write)
_MATRIX = Format("matrix", "maze", 17, matrix.recognise, matrix.read, matrix.write)
_EDGES = Format("edges", "maze", 18, edges.recognise, edges.read, edges.write)

CATALOGUE = Catalogue(
    formats=(
        Format("nodelink", "maze", 0, nodelink.recognise, nodelink.read),
        Format("dot", "maze", 1, dot.recognise, dot.read),
        Format("graphml", "maze", 2, graphml.recognise, graphml.read, graphml.write),
        _DIMACS,
        Format("map", "maze", 7, movingai.recognise_map, movingai.read_map),
        Format("scen", "maze", 8, movingai.recognise_scenarios, movingai.read_scenarios),
        Format("edgelist", "maze", 9, edgelist.recognise, edgelist.read),
        Format("walls", "maze", 10, walled.recognise, walled.read),
        Format("pacman", "maze", 10, pacman.recognise, pacman.read),
        Format("cells", "maze", 11, cells.recognise, cells.read),
        Format("arrows", "maze", 16, arrows.recognise, arrows.read),
        Format("ascii", "maze", 12, drawn.recognise, drawn.read, drawn.write),
        _MATRIX,
        _EDGES,
    ),
    aliases={"col": [_DIMACS], "gr": [_DIMACS], "csv": [_EDGES, _MATRIX]},
    suffixes=(".graphml", ".col", ".scen"),
    own_hints=frozenset({"start", "wall", "weight"}),
    overridden=drawn.with_ends,
    meaning=graphs.meaning,
)

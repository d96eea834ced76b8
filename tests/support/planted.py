"""The benchmarks' solvers with planted bugs. The checkout's root is kept off `sys.path`."""

import importlib.util
import sys

from . import ROOT

FOLDER = ROOT / "benchmarks" / "planted"

_spec = importlib.util.spec_from_file_location("planted", FOLDER / "__init__.py")
_planted = sys.modules["planted"] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(_planted)

SPECIMENS = _planted.SPECIMENS
maze, sliding, sudoku = _planted.maze, _planted.sliding, _planted.sudoku
declared = _planted.declared

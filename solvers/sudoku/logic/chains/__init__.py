"""Chains: assume one pencil mark true or false, and follow what that forces.

Read `links` for the layout and `trail` for the following, then `simple` and `forcing` for the
techniques. Only this folder is compiled, and it is not imported until a puzzle needs a chain.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..board import Board
from ..step import Deduction


def simple_chains(board: Board) -> Iterator[Deduction]:
    _load(board)
    from . import simple

    return simple.simple_chains(board)


def forcing_chains(board: Board, level: str) -> Iterator[Deduction]:
    _load(board)
    from . import forcing

    return forcing.forcing_chains(board, forcing.LEVELS[level])


def _load(board: Board) -> None:
    with board.run.off_the_clock():
        from .search import compile_kernels

        compile_kernels()

"""The maze: a path from a start to a goal, over edges whose types may have to come in order."""

from .puzzle import Maze

__all__ = ["Maze"]

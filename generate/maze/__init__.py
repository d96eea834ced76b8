"""Makes mazes to order."""

from .order import HardMazeOrder, MazeOrder

__all__ = ["HardMazeOrder", "MazeOrder"]

"""Solvers that others wrote: any function or program, run in a supervised child process."""

from .solver import OutsideSolver

__all__ = ["OutsideSolver"]

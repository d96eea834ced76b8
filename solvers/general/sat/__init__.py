"""`sat`: a general solver that translates the model into clauses, for CaDiCaL."""

from .solver import Sat

__all__ = ["Sat"]

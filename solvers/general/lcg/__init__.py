"""`lcg`: a general solver that learns from its conflicts, by lazy clause generation."""

from .solver import Lcg

__all__ = ["Lcg"]

"""The sliding puzzle."""

from .puzzle import Sliding

__all__ = ["Sliding"]

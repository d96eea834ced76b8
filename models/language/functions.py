"""The former home of these names."""

from .translate.functions import FUNCTIONS

__all__ = ["FUNCTIONS"]

"""The former home of these names."""

from .translate.scaled import Scaled, scaled

__all__ = ["Scaled", "scaled"]

"""The former home of these names."""

from .translate.stamping import Stamper

__all__ = ["Stamper"]

"""The former home of these names."""

from .parse.limits import TooLarge
from .translate.values import Breaks, constant, whole

__all__ = ["Breaks", "TooLarge", "constant", "whole"]

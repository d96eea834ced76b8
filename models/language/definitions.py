"""The former home of these names."""

from .parse.definitions import expression, read_head

__all__ = ["expression", "read_head"]

"""The `kenzan` command. It parses arguments and prints; the logic lives in the other folders."""

from .app import main

__all__ = ["main"]

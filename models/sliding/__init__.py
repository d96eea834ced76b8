"""The sliding puzzle."""

from .puzzle import Sliding
from .sign import Sign, SignTest, sign_test

__all__ = ["Sign", "SignTest", "Sliding", "sign_test"]

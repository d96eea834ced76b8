"""Exact decimals in rules, such as the cost of a path with decimal weights."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...core.expressions import Value


@dataclass(frozen=True, eq=False)
class Scaled:
    """`numerator / denominator`, where the denominator is a positive constant."""

    numerator: Value
    denominator: int

    def _excess(self, other: Any) -> Value:
        """A whole number with the sign of `self - other`, for rules that are written in Python."""
        if isinstance(other, Scaled | Fraction):
            return self.numerator * other.denominator - other.numerator * self.denominator
        return self.numerator - other * self.denominator

    def __eq__(self, other: Any) -> Any:
        return self._excess(other) == 0

    def __ne__(self, other: Any) -> Any:
        return self._excess(other) != 0

    def __lt__(self, other: Any) -> Value:
        return self._excess(other) < 0

    def __le__(self, other: Any) -> Value:
        return self._excess(other) <= 0

    def __gt__(self, other: Any) -> Value:
        return self._excess(other) > 0

    def __ge__(self, other: Any) -> Value:
        return self._excess(other) >= 0


def over_one_denominator(numbers: Iterable[Value | Scaled]) -> tuple[list[Value], int]:
    fractions = [n if isinstance(n, Scaled) else Scaled(n, 1) for n in numbers]
    common = math.lcm(*(fraction.denominator for fraction in fractions))
    return [f.numerator * (common // f.denominator) for f in fractions], common


def scaled(numerator: Value, denominator: int) -> Value | Scaled:
    return numerator if denominator == 1 else Scaled(numerator, denominator)

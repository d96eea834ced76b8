"""Exact decimals in rules, such as the cost of a path with decimal weights."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from ...core.expressions import Value


@dataclass(frozen=True, eq=False)
class Scaled:
    """`numerator / denominator`, where the denominator is a positive constant."""

    numerator: Value
    denominator: int


def over_one_denominator(numbers: Iterable[Value | Scaled]) -> tuple[list[Value], int]:
    fractions = [n if isinstance(n, Scaled) else Scaled(n, 1) for n in numbers]
    common = math.lcm(*(fraction.denominator for fraction in fractions))
    return [f.numerator * (common // f.denominator) for f in fractions], common


def scaled(numerator: Value, denominator: int) -> Value | Scaled:
    return numerator if denominator == 1 else Scaled(numerator, denominator)

"""Two permutations that undo each other."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..expressions import Value, all_of, element
from .base import Rewriter
from .clause import Clause
from .globals import GlobalConstraint, parts


@dataclass(frozen=True, slots=True)
class Inverse(GlobalConstraint):
    """The variables are two lists of one length, and `a[i] == j` exactly when `b[j] == i`."""

    def holds(self, values: Sequence[int]) -> bool:
        a, b = parts([values[v] for v in self.variables], 2)
        return all(0 <= j < len(b) and b[j] == i for i, j in enumerate(a))

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        a, b = parts(args, 2)
        return all_of(all_of((j >= 0, j < len(b), element(b, j) == i)) for i, j in enumerate(a))

    def rewrite(self, out: Rewriter) -> None:
        a, b = (
            [dict(out.choice(variable, range(len(side)))) for variable in side]
            for side in parts(self.variables, 2)
        )
        for one, other in ((a, b), (b, a)):
            for i, options in enumerate(one):
                for j, literal in options.items():
                    out.post(Clause((~literal, other[j][i]) if i in other[j] else (~literal,)))

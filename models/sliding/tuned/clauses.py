"""Writes clauses straight into a model, which is much quicker than going through expressions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...core.constraints import Clause, ExactlyOne
from ...core.expressions import Var
from ...core.model import Model


class Clauses:
    """Literals are as in `core.constraints`. The constants `true` and `false` are folded away."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.variables: dict[int, Var] = {}
        self.true = self._literal(model.derived_var(1, 1))
        self.false = ~self.true

    def new(self) -> int:
        """A literal whose value the answer fixes."""
        return self._literal(self._model.derived_var())

    def choice(self) -> int:
        """A literal that is part of the answer. Solvers decide these first, in order."""
        variable = self._model.bool_var()
        self._model.branch_on([variable])
        return self._literal(variable)

    def add(self, *literals: int) -> None:
        """Require one of the literals."""
        if self.true not in literals:
            if self.false in literals:
                literals = tuple([literal for literal in literals if literal != self.false])
            self._model.add(Clause(literals))

    def exactly_one(self, literals: Iterable[int]) -> None:
        listed = tuple(literals)
        self._model.add(ExactlyOne(listed) if len(listed) > 1 else Clause(listed))

    def either(self, literals: Sequence[int], result: int | None = None) -> int:
        """A literal, `result` if that is given, that is true when one of these is."""
        if result is None and len(literals) == 1:
            return literals[0]
        result = self.new() if result is None else result
        self.add(~result, *literals)
        for literal in literals:
            self.add(~literal, result)
        return result

    def both(self, one: int, other: int) -> int:
        result = self.new()
        self.either([~one, ~other], ~result)
        return result

    def _literal(self, variable: Var) -> int:
        self.variables[variable.index] = variable
        return variable.index

"""One model in one SAT solver, which keeps what it learns from one question to the next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....models.core.model import FrozenModel
from ....models.problem import Unfinished
from ...run import Run
from .cadical import Cadical
from .encoding import Encoding
from .encoding.cnf import Cnf


class Session:
    """With `lazy`, a solution that is not connected is cut off, and the search goes on."""

    def __init__(self, model: FrozenModel, run: Run, *, lazy: bool = True) -> None:
        self._run, self._solver = run, Cadical(run)
        self._cnf = Cnf(self._solver.add, run.tick)
        self._encoding = Encoding(model, self._cnf, run)
        if not lazy:
            self._encoding.complete()
        self._note("booleans", self._cnf.variables)
        self._note("clauses", self._cnf.clauses)

    def solve(self, assumptions: Sequence[int] = ()) -> list[int] | None:
        while self._solver.is_satisfiable(assumptions):
            truth = self._solver.solution(self._cnf.variables)
            if not (cuts := sum(each.cut_off(truth) for each in self._encoding.connectivities)):
                return self._encoding.values(truth)
            self._note("cuts", cuts)
        return None

    def answers(self) -> Iterator[list[int]]:
        """A solution for each assignment of the answer variables."""
        while (values := self.solve()) is not None:
            yield values
            self._encoding.forbid(values)

    def improvements(self) -> Iterator[list[int]]:
        """Each success doubles the gain that is asked for, so that a wide cost does not creep."""
        objective = self._encoding.model.objective
        assert objective is not None
        cost, sign = self._encoding.integers[objective.variable], -1 if objective.maximize else 1

        # A loss is the cost, negated if need be so that less is better.
        def loses_at_most(loss: int) -> int:
            return -cost.at_least(loss + 1) if sign > 0 else cost.at_least(-loss)

        floor, gain = min(sign * cost.values[0], sign * cost.values[-1]), 1
        try:
            values = self.solve()
            while values is not None:
                yield values
                best, values = sign * values[objective.variable], None
                self._cnf.clause(loses_at_most(best - 1))
                while values is None and floor < best:
                    aim = max(best - gain, (floor + best - 1) // 2)
                    if (values := self.solve([loses_at_most(aim)])) is None:
                        self._cnf.clause(-loses_at_most(aim))
                        floor = aim + 1
                    gain = 1 if values is None else 2 * gain
        except Unfinished:
            self._run.bound = sign * floor
            raise

    def _note(self, figure: str, more: int) -> None:
        self._run.stats[figure] = self._run.stats.get(figure, 0) + more

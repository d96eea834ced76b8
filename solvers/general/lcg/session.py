"""One model in one engine, to be asked many questions. What it learns from each helps the next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ....models.core.model import FrozenModel
from ...run import Run
from .engine import state
from .engine.atoms import RANDOM_MODULUS
from .machine import Compiled, Interpreter
from .posting import post

_BRANCHING = {"activity": state.BY_ACTIVITY, "order": state.IN_ORDER, "mixed": state.BY_TURNS}
_RESTARTS = {
    "adaptive": state.ADAPTIVE,
    "luby": state.LUBY,
    "geometric": state.GEOMETRIC,
    "none": state.NEVER,
}
_SOLUTIONS_FORBIDDEN = 32


class Session:
    """Solves a model under assumptions, and takes more nogoods as it goes.

    Both are made of literals, which `equals` and `at_least` give, and `literal ^ 1` negates.
    """

    def __init__(
        self, model: FrozenModel, run: Run, *, compiled: bool, branching: str, restarts: str
    ) -> None:
        self.model, self.run = model, run
        self._encoding = post(model, run.tick)
        engine = state.Engine(
            branching=_BRANCHING[branching],
            restarts=_RESTARTS[restarts],
            random=run.seed and 1 + run.seed % (RANDOM_MODULUS - 1),
        )
        self._machine = Compiled(engine) if compiled else Interpreter(engine)
        self._engine = self._machine.engine
        self._assumed: Sequence[int] = ()
        self._load()
        self._engine.order.extend(
            self._encoding.decisions(model.order) if model.order else self._encoding.advice
        )

    def equals(self, variable: int, value: int) -> int:
        return self._encoding.equals(variable, value)

    def at_least(self, variable: int, value: int) -> int:
        return self._encoding.at_least(variable, value)

    def forbid(self, literals: Iterable[int]) -> None:
        """From now on, these are never all true."""
        self._encoding.clause([literal ^ 1 for literal in literals])

    def solve(self, assumptions: Sequence[int] = ()) -> list[int] | None:
        """The value of each variable in a solution where the assumptions hold, if there is one.

        When a limit raises `Unfinished`, the session stays sound, and `run` may be replaced.
        """
        engine = self._engine
        self._load()
        engine.levels_kept = _shared_length(self._assumed, assumptions)
        self._assumed = self._assumed[: engine.levels_kept]  # a limit may come before any work
        engine.assumptions.clear()
        engine.assumptions.extend(assumptions)
        outcome = state.PAUSED
        while outcome == state.PAUSED:
            outcome = self._resume()
        self._assumed = tuple(assumptions)
        if outcome == state.REFUTED:
            return None
        values = self._encoding.values(*map(self._machine.as_array, (engine.truth, engine.lower)))
        return values[: len(self.model.domains)].tolist()

    @property
    def core(self) -> list[int]:
        """After `solve` has found no solution: some of its assumptions that cannot all hold."""
        return self._engine.core[:]

    @property
    def conflicts(self) -> int:
        return self._engine.conflict_count

    def proved_range(self, variable: int) -> tuple[int, int]:
        """Bounds that hold in every solution that is left, as far as is known without searching."""
        return self._encoding.range_of(variable, self._machine.as_array(self._engine.root_lower))

    def prefer(self, literals: Iterable[int]) -> None:
        """Try to make these true first, in place of the model's own order."""
        self._engine.order.clear()
        self._engine.order.extend(list(literals))
        self._engine.order_cursor = 0

    def stay_near_solutions(self) -> None:
        """Always try first the values of the last solution, since a better one is often near."""
        self._engine.follows_solution = True

    def answers(self) -> Iterator[list[int]]:
        """A solution for each assignment of the answer variables. This uses the session up."""
        for _ in range(_SOLUTIONS_FORBIDDEN):
            if (values := self.solve()) is None:
                return
            yield values
            self.forbid(self.equals(variable, values[variable]) for variable in self.model.answer)
        yield from self._walk_the_tree()

    def _walk_the_tree(self) -> Iterator[list[int]]:
        """A nogood for each of many solutions would fill the memory. This keeps only one branch.

        The branch is the decisions that fix the answer, each with whether its other side is done.
        """
        engine = self._engine
        engine.branching, engine.order_cursor = state.IN_ORDER, 0
        engine.order.clear()
        engine.order.extend(self._encoding.decisions((*self._answer_order(), *self.model.answer)))
        branch: list[int] = []
        is_second_side: list[bool] = []
        while True:
            if (values := self.solve(branch)) is not None:
                yield values
                branch = engine.decisions[: engine.ordered_levels]
            else:
                branch = [] if engine.is_refuted else branch[: len(engine.decisions) + 1]
            is_second_side = (is_second_side + [False] * len(branch))[: len(branch)]
            while branch and is_second_side[-1]:
                del branch[-1], is_second_side[-1]
            if not branch:
                return
            branch[-1], is_second_side[-1] = branch[-1] ^ 1, True

    def _answer_order(self) -> Iterable[int]:
        return filter(set(self.model.answer).__contains__, self.model.order)

    def _load(self) -> None:
        program, propagators = self._encoding.flush()
        self._engine.program.extend(program)
        self._machine.install(propagators)

    def _resume(self) -> int:
        self.run.tick()
        engine, stats = self._engine, self.run.stats
        decisions, conflicts = engine.decision_count, engine.conflict_count
        outcome = self._machine.resume()
        self._encoding.atoms = len(engine.phase)
        stats["nodes"] = stats.get("nodes", 0) + engine.decision_count - decisions
        stats["conflicts"] = stats.get("conflicts", 0) + engine.conflict_count - conflicts
        return outcome


def _shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))

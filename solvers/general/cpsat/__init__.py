"""OR-Tools CP-SAT."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from importlib import import_module
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from ....models.core.model import FrozenModel
from ....models.problem import Problem, Task
from ...protocol import OTHER_OPTIONS
from ...run import Run
from ..driver import Assignment, GeneralSolver

if TYPE_CHECKING:
    from .session import Session

# How many repeats of known answers, for each new one, make forbidding cheaper than enumerating.
_REPEATS_FOR_EACH_ANSWER = 50


@dataclass(frozen=True)
class CpSat(GeneralSolver):
    """OR-Tools CP-SAT, on the model."""

    workers: Annotated[int, Field(ge=1, le=256)] = 1
    presolve: bool | None = None
    # CP-SAT's own, by their names in `SatParameters`.
    parameters: Mapping[str, str | int | float] = field(
        default_factory=dict, hash=False, metadata={OTHER_OPTIONS: True}
    )

    def __post_init__(self) -> None:
        self._settings()

    def prepare(self, puzzle: Problem, task: Task) -> None:
        import_module(".session", __package__)

    def assignments(self, model: FrozenModel, run: Run, limit: float) -> Iterator[Assignment]:
        session = self._session(replace(model, objective=None), run, for_counting=limit > 2)
        seen: set[tuple[int, ...]] = set()
        if limit > 2:
            repeats = 0
            for values in session.solutions(enumerating=True):
                if (answer := tuple([values[v] for v in model.answer])) not in seen:
                    seen.add(answer)
                    yield values
                elif (repeats := repeats + 1) > _REPEATS_FOR_EACH_ANSWER * len(seen):
                    break  # variables outside the answer are swamping the enumeration
            else:
                if self._enumerates_soundly():
                    return
        for answer in seen:
            session.forbid(answer)
        while (values := session.one_solution()) is not None:
            yield values
            session.forbid([values[v] for v in model.answer])

    def improvements(self, model: FrozenModel, run: Run) -> Iterator[Assignment]:
        return self._session(model, run, for_counting=False).improvements()

    def _session(self, model: FrozenModel, run: Run, *, for_counting: bool) -> Session:
        from .session import Session

        return Session(
            model, run, self.workers, self.presolve, self._settings(), for_counting=for_counting
        )

    def _settings(self) -> str:
        if not self.parameters:
            return ""
        from .parameters import as_text_format

        return as_text_format(self.parameters, [each.name for each in fields(self)])

    def _enumerates_soundly(self) -> bool:
        """If not, the end of an enumeration is proved by forbidding all that it found."""
        if not self.parameters:
            return True
        from .parameters import keeps_every_solution

        return keeps_every_solution(self.parameters)

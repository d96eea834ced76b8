"""Runs `minizinc` on one model, and reads its stream of JSON messages."""

from __future__ import annotations

import json
import math
import re
import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ....models.core.model import FrozenModel
from ....models.export.minizinc import to_minizinc
from ....models.export.whole import WholeModel
from ....models.problem import Unfinished
from ...outside.supervisor import Limits, Supervisor
from ...run import Run
from ..driver import Assignment
from .installed import PROGRAM, backend

# Most back ends work in 32 bits or in floating point, and not all of them notice an overflow.
_LARGEST = 2**30
_FINISHED = ("ALL_SOLUTIONS", "OPTIMAL_SOLUTION", "UNSATISFIABLE")
# MiniZinc's names for the statistics that are added up, and Kenzan's.
_COUNTS = {
    "nodes": "nodes",
    "failures": "conflicts",
    "propagations": "propagations",
    "flatIntConstraints": "integer_constraints",
    "flatTime": "flatten_seconds",
    "solveTime": "solve_seconds",
}
# How many repeats of known answers, for each new one, make forbidding cheaper than enumerating.
_REPEATS_FOR_EACH_ANSWER = 500


class Session:
    """One exported model, and the solver that is run on it."""

    def __init__(
        self, model: FrozenModel, run: Run, solver: str, workers: int, free_search: bool
    ) -> None:
        self._model, self._run, self._backend = model, run, backend(solver)
        run.tick()
        text = to_minizinc(WholeModel(model, ())).rpartition("\noutput [")[0]
        self._text = re.sub(r"%.*", "", text)
        if any(int(digits) > _LARGEST for digits in re.findall(r"\d{10,}", self._text)):
            raise Unfinished("MiniZinc's solvers are not trusted with numbers past 2^30")
        self._flags = ["--solver", self._backend.id, "--json-stream", "--statistics"]
        self._flags += ["-r", str(run.seed % 2**31)] if "-r" in self._backend.flags else []
        self._flags += ["-p", str(workers)] if workers > 1 else []
        self._flags += ["-f"] if free_search else []

    def answers(self, limit: float) -> Iterator[Assignment]:
        """Solutions that differ in the answer: enumerated if possible, and else one at a time."""
        seen: set[tuple[int, ...]] = set()
        if limit > 2 and "-a" in self._backend.flags:
            with closing(self._solutions("-a", "--non-unique")) as solutions:
                for number, values in enumerate(solutions):
                    if (answer := self._answer(values)) not in seen:
                        seen.add(answer)
                        yield values
                    elif number > _REPEATS_FOR_EACH_ANSWER * len(seen):
                        break  # variables outside the answer are swamping the enumeration
                else:
                    return
        # Each run is read to its end, since the statistics come last.
        while found := list(self._solutions(forbidden=sorted(seen))):
            seen.add(self._answer(found[0]))
            yield found[0]

    def improvements(self) -> Iterator[Assignment]:
        objective = self._model.objective
        assert objective is not None
        sign, best = (-1 if objective.maximize else 1), math.inf
        for values in self._solutions("--intermediate"):
            if sign * values[objective.variable] < best:
                best = sign * values[objective.variable]
                yield values

    def _answer(self, values: Assignment) -> tuple[int, ...]:
        return tuple([values[variable] for variable in self._model.answer])

    def _solutions(
        self, *flags: str, forbidden: Sequence[Sequence[int]] = ()
    ) -> Generator[Assignment]:
        """With flags, running out means that the search ended; with none, one solution will do."""
        is_settled, complaint = False, None
        for message in self._messages(flags, "\n".join(self._items(forbidden))):
            match message:
                case {"type": "solution", "output": {"default": printed}}:
                    is_settled = not flags
                    yield json.loads(printed)
                case {"type": "status", "status": status}:
                    is_settled = is_settled or status in _FINISHED
                case {"type": "statistics", "statistics": counts}:
                    self._add(counts)
                case {"type": "error"}:
                    complaint = complaint or message.get("message") or message.get("what")
                case {"type": "exit", "why": why}:
                    raise ChildProcessError(f"{PROGRAM} failed: {str(complaint or why)[:300]}")
        if not is_settled:
            raise Unfinished(f"{self._backend.id} stopped before it had finished")

    def _items(self, forbidden: Sequence[Sequence[int]]) -> Iterator[str]:
        yield self._text
        for answer in forbidden:
            pairs = zip(self._model.answer, answer, strict=True)
            yield f"constraint exists([{', '.join(f'x{v} != {value}' for v, value in pairs)}]);"
        # Adding 0 makes a number of a Boolean.
        shown = ", ".join(f"fix(x{v}) + 0" for v in range(len(self._model.domains)))
        yield f"output [show([{shown}])];"

    def _messages(self, flags: Sequence[str], text: str) -> Iterator[dict[str, Any]]:
        with tempfile.TemporaryDirectory(prefix="kenzan-") as folder:
            for name, content in [("model.mzn", text), *self._backend.bridges()]:
                Path(folder, name).write_text(content, encoding="utf-8")
            command = [PROGRAM, *self._flags, *flags, "-I", folder, "model.mzn"]
            unlimited = Limits(math.inf, math.inf)  # the run watches the machine's memory
            own_files = {"TMPDIR": folder}  # or a killed minizinc would leave them behind
            with Supervisor(command, unlimited, folder=folder, environment=own_files) as child:
                yield from self._listen(child)

    def _listen(self, child: Supervisor) -> Iterator[dict[str, Any]]:
        run, errors = self._run, b""
        while True:
            run.tick()
            exchange = child.ask(b"", run.seconds_left, tick=run.tick)
            errors = errors or exchange.stderr.strip()
            if exchange.ending != "answered":
                break
            with suppress(json.JSONDecodeError):  # a solver's own chatter
                yield json.loads(exchange.stdout)
        if exchange.usage:
            earlier = run.stats.get("child_peak_bytes", 0)
            run.stats["child_peak_bytes"] = max(earlier, exchange.usage.peak_bytes)
        if exchange.ending != "exited":
            run.tick()
        elif exchange.code:
            why = " ".join(errors.decode(errors="replace").split()) or exchange.describe()
            yield {"type": "exit", "why": why}

    def _add(self, counts: dict[str, Any]) -> None:
        for theirs, ours in _COUNTS.items():
            if isinstance(counts.get(theirs), int | float):
                self._run.stats[ours] = self._run.stats.get(ours, 0) + counts[theirs]

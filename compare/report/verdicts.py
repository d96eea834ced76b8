"""Decides what each run counts as. The store holds claims; this is where they are checked."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from ...models.errors import InputError
from ...models.problem import solution_key
from ...models.puzzle import Puzzle
from ...solvers.protocol import Solver
from ...solvers.result import Result
from ...solvers.voice import Voice
from ..agreement import judge, voice_of
from ..evidence import Evidence
from ..study.python_puzzles import stored_puzzle
from ..study.records import Instance, Record, Setup
from ..study.store import Store

RunOutcome = Literal[
    "solved", "wrong", "disputed", "error", "timeout", "memory", "gave_up", "unsupported"
]
FAULTS: tuple[RunOutcome, ...] = ("wrong", "disputed", "error")
_OVER: dict[str, RunOutcome] = {"time": "timeout", "cpu": "timeout", "memory": "memory"}


@dataclass(frozen=True)
class Judged:
    """A run and what it counts as. A fault comes with its evidence."""

    record: Record
    voice: Voice
    outcome: RunOutcome
    evidence: Evidence | None = None

    @property
    def solver(self) -> str:
        return self.record.result.solver


@dataclass(frozen=True)
class Trial:
    """A puzzle and all the runs on it."""

    instance: Instance
    puzzle: Puzzle
    runs: list[Judged]

    def to_data(self) -> Iterator[dict[str, Any]]:
        """Each run as `--json` prints it. Only a run that counts as solved is `complete`."""
        about = self.instance
        for run in self.runs:
            record, result = run.record, run.record.result
            if run.evidence:
                nothing = {"count": None, "cost": None, "solutions": []}
                result = replace(result, status="error", reason=run.evidence.detail, **nothing)
            elif record.limit and result.complete:
                result = replace(result, reason=f"it finished over the {record.limit} limit")
                result = result if result.status == "solved" else replace(result, status="unknown")
            yield replace(result, complete=run.outcome == "solved").to_data() | {
                "repeat": record.repeat,
                "outcome": run.outcome,
                "cpu_seconds": record.cpu_seconds,
                "peak_bytes": record.peak_bytes,
                "added_bytes": record.added_bytes,
                "improvements": record.improvements,
                "section": about.section,
                "variant": about.variant,
                "parameters": about.parameters,
                "hash": about.hash,
                "host": record.machine["host"],
            }


def trials(store: Store) -> Iterator[Trial]:
    setups = {setup.solver: setup for setup in store.setups()}
    for instance, records in store.listed():
        costs = {solution_key(s): r.result.cost for r in records for s in r.result.solutions[:1]}
        puzzle = stored_puzzle(json.loads(instance.data), costs)
        voices = {_label(r): _voice(setups[r.result.solver], r.result) for r in records}
        yield Trial(instance, puzzle, list(_judged(puzzle, instance, records, voices)))


def _voice(setup: Setup, result: Result) -> Voice:
    """The user's own is known by its stored fingerprint, since its files may be elsewhere."""
    entry, program = setup.details["entry"], setup.details["program"]
    name = entry.get("solver", "").partition(",")[0]
    if name and ":" not in name:
        voice = Voice(name, Solver.relies_on)
        with suppress(InputError):
            voice = voice_of(entry["solver"], result)
    else:
        function = entry.get("call") or entry.get("function", name).rpartition(":")[2]
        relies_on = frozenset({program, *setup.details.get("relies_on", ())})
        voice = Voice((program, function), relies_on)
    # One solver on two encodings is two opinions.
    return replace(voice, program=(voice.program, setup.details.get("model")))


def _judged(
    puzzle: Puzzle, instance: Instance, records: list[Record], voices: dict[str, Voice]
) -> Iterator[Judged]:
    # Each run has a label of its own, since a solver may be right once and wrong the next time.
    claims = [replace(record.result, solver=_label(record)) for record in records]
    comparison = judge(puzzle, instance.task, claims, voices)
    against = {each.solver: each for each in comparison.evidence if each.fault != "unexpected"}
    # A count that `expect` contradicts casts no doubt on the others.
    standing = [r for r in comparison.results if r.solver not in against and not r.unexpected]
    for record, claim in zip(records, comparison.results, strict=True):
        judged = partial(Judged, record, voices[claim.solver])
        if proof := against.get(claim.solver):
            yield judged("error" if proof.fault == "crash" else "wrong", proof)
        elif claim.unexpected:
            yield judged("disputed", Evidence(None, "unexpected", claim.unexpected))
        elif None in against and _is_contested(claim, standing):
            yield judged("disputed", against[None])
        else:
            yield judged(_outcome(record))


def _label(record: Record) -> str:
    return record.result.solver + (f" (repeat {record.repeat})" if record.repeat > 1 else "")


def _is_contested(claim: Result, standing: list[Result]) -> bool:
    """In a clash of counts: each final count, and each lower bound that passes one."""
    least = min((each.count or 0 for each in standing if each.complete), default=math.inf)
    do_clash = any((each.count or 0) > least for each in standing)
    return do_clash and (claim.complete or (claim.count or 0) > least)


def _outcome(record: Record) -> RunOutcome:
    if record.result.status == "unsupported":
        return "unsupported"
    if record.limit:
        return _OVER[record.limit]
    return "solved" if record.result.complete else "gave_up"

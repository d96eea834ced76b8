"""Runs whatever a study still lacks."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from ...solvers.progress import notice, progress
from .cluster import run_on_cluster
from .entrants import Entrant, entrants
from .folder import Shard, for_writing
from .instances import instances
from .local import POLL_SECONDS, Finished, Work, run_locally
from .records import Setup
from .schema import StudyFile, read_study
from .store import Store

_REPORTED = {"description", "cpu_limit", "memory", "metrics", "repeats", "seed"}
_CHANGES = {
    "entry": "its entry in the study",
    "program": "its program",
    "model": "its model",
    "version": "the version of what it runs",
    "environment": "the environment",
    "timeout": "the time limit",
    "cpu_limit": "the CPU limit",
    "memory": "the memory limit",
    "seed": "the seed",
}


def run_study(
    study: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    shard: str | None = None,
    timeout: float | None = None,
    seed: int | None = None,
    expect: Mapping[str, Any] | None = None,
) -> int:
    """Run or resume a study in the folder `out`. Returns how many runs this call made."""
    source, share = read_study(study, timeout=timeout, seed=seed, expect=expect), None
    if shard is not None:
        share = Shard.parse(shard)
    lineup = list(entrants(source).values())
    with for_writing(Path(out), share) as store:
        _plan(store, source, [setup for _, setup in lineup])
        total = sum(1 for _ in _work(store, lineup, source.study.repeats, share))
        if total:
            work = _work(store, lineup, source.study.repeats, share)
            runs = run_on_cluster(work, scheduler) if scheduler else run_locally(work, jobs)
            with closing(runs):
                _record(store, runs, total)
    return total


def _plan(store: Store, source: StudyFile, setups: list[Setup]) -> None:
    study, earlier = source.study, {setup.solver: setup for setup in store.setups()}
    settings = study.model_dump(include=_REPORTED) | {"timeout": study.wall_limit}
    settings["title"] = study.title or source.path.stem
    with progress("Listing puzzles") as advance:
        listed = (advance(1) or each for each in instances(source, store.generated))
        changed = store.plan(settings, setups, listed)
    if changed:
        notice(f"{changed:,} of the puzzles changed; the earlier runs on them are set aside")
    for setup in setups:
        old, new = earlier.get(setup.solver, setup).details, setup.details
        if what := [words for key, words in _CHANGES.items() if old.get(key) != new.get(key)]:
            notice(f"{setup.solver}: {' and '.join(what)} changed; its earlier runs are set aside")


def _work(
    store: Store, lineup: list[tuple[Entrant, Setup]], repeats: int, shard: Shard | None
) -> Work:
    """Solver by solver, since each needs a process of its own."""
    for entrant, setup in lineup:
        for repeat in range(1, repeats + 1):
            for job in store.pending(setup, repeat):
                if shard is None or shard.holds(job.puzzle):
                    yield entrant, setup, job


def _record(store: Store, runs: Iterable[Finished], total: int) -> None:
    """Quick runs share a commit, which would otherwise take longer than they do."""
    next_commit = 0.0
    with progress("Running", total) as advance:
        try:
            for finished in runs:
                for run in finished:
                    store.add(*run)
                advance(len(finished))
                if time.monotonic() >= next_commit:
                    store.commit()
                    next_commit = time.monotonic() + POLL_SECONDS
        finally:
            store.commit()

"""Fills a folder with the proof of one answer: its refutations, its solutions and its page."""

from __future__ import annotations

import hashlib
import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

from ...models.errors import InputError
from ...models.files.writing import replacing
from ...models.problem import Problem, Unfinished
from ...models.puzzle import Puzzle
from ..result import Result
from ..run import Run
from .claims import Claims, Contradicted
from .drat import load_checker
from .page import page
from .refuting import Refutation, Rejected, refute

_LONGEST_NAME = 60


def proved(
    puzzle: Problem, answer: Result, folder: Path, timeout: float | None, seed: int
) -> Result:
    """The complete answer, with the state of its proof."""
    run = Run(puzzle, answer.task, timeout, seed)
    if not (claims := Claims(puzzle, answer, run)).are_needed:
        return replace(answer, proof="unneeded")
    stem, done = _stem(puzzle, answer), list[Refutation]()
    path = folder / f"{stem}.md"
    # Whatever stops this run, an earlier one's page must not vouch for its files.
    result = replace(answer, proof="unfinished", proof_page=str(path))
    _write(path, page(result, [], [], None))
    with run.off_the_clock():
        load_checker()
    is_contradicted = False
    try:
        for number, claim in enumerate(claims, 1):
            done.append(refute(claim, folder, f"{stem}-{number}", run))
        result = replace(result, proof="checked" if done else "trusted", reason=_caveat(done))
    except (Unfinished, MemoryError) as stop:
        result = replace(result, reason=str(stop) or "the proof ran out of memory")
    except (Rejected, Contradicted) as fault:
        result = replace(result, proof="failed", reason=str(fault))
        is_contradicted = isinstance(fault, Contradicted)
    except InputError:
        raise
    except Exception as crash:  # as in `solve`, a crash is a result, and other puzzles go on
        result = replace(result, proof="failed", reason=f"{type(crash).__name__}: {crash}")
    listing = f"{stem}.jsonl" if (solutions := claims.solutions or answer.solutions) else None
    if listing:
        _write(folder / listing, "".join(f"{json.dumps(each)}\n" for each in solutions))
    _write(path, page(result, done, claims.trusted, listing))
    result = replace(result, stats=answer.stats | {"proof_seconds": round(run.seconds, 6)})
    if is_contradicted:
        return replace(result, status="error", complete=False, count=None, cost=None, solutions=[])
    return result


def _caveat(done: list[Refutation]) -> str | None:
    if not done:
        return "the puzzle is ruled out before any model is built, so there is nothing to refute"
    if all(each.is_trivial for each in done):
        return "the translation alone settles it, so the proof is trivial"
    return None


def _stem(puzzle: Problem, answer: Result) -> str:
    """The start of the files' names. Its hash keeps apart two puzzles that have one name."""
    if isinstance(puzzle, Puzzle):
        content = json.dumps([puzzle.name, puzzle.fingerprint()]).encode()
    else:
        content = pickle.dumps(puzzle)
    digest = hashlib.sha256(content).hexdigest()
    name = re.sub(r"[^A-Za-z0-9_]+", "-", puzzle.name or "")[-_LONGEST_NAME:].strip("-")
    return f"{name or 'puzzle'}-{answer.task}-{digest[:8]}"


def _write(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")

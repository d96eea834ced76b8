"""Rates a puzzle by the steps that it takes."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ....models.errors import InputError
from ....models.problem import Unfinished
from ....models.sudoku import Sudoku
from ...registry import get_solver
from ...run import Run
from .sets import members
from .step import Step
from .techniques import TECHNIQUES, UNIQUENESS, USUAL, Ladder, Rung, own_ladder, usual_ladder
from .walk import Impossible, is_variant, refusal, repertoire, starting_board, walk

Status = Literal["rated", "unsolvable", "multiple", "unknown", "unsupported"]
Scale = Literal["sudoku_explainer", "kenzan_variant"]

# Steps with these prove the solution unique, and fail fast, so an easy puzzle needs no search.
_BEFORE_COUNTING = frozenset(USUAL[: USUAL.index("unique_rectangle")])
# A variant can be slow to search, so that waits for the first step that is slow too.
_BEFORE_COUNTING_VARIANTS = _BEFORE_COUNTING | {
    *("rule", "needed_digit", "confined_digit", "house_sum", "rule_pair", "rules_in_house"),
    *("naked_quad", "jellyfish", "hidden_quad", "three_strong_links"),
}
_USUAL_LADDER = usual_ladder()


@dataclass(frozen=True, kw_only=True)
class Rating:
    """How hard a sudoku is. Unless `status` is "rated", `reason` says why there is no rating.

    `steps` go as far as the techniques got, and are all sound whatever the status. Ratings on
    different `scale`s cannot be compared.
    """

    name: str | None
    status: Status
    rating: float | None = None
    hardest: str | None = None
    reason: str | None = None
    steps: tuple[Step, ...] = ()
    solution: tuple[int, ...] | None = None
    scale: Scale | None = None

    @property
    def techniques(self) -> dict[str, int]:
        """How often each technique was used, easiest first."""
        used = Counter(step.technique for step in self.steps)
        names = [name for name in TECHNIQUES if name in used]
        if self.scale == "kenzan_variant":
            names.sort(key=lambda name: TECHNIQUES[name].lowest)
        return {name: used[name] for name in names}

    @property
    def scale_note(self) -> str:
        """Words to follow the rating, unless it is on Sudoku Explainer's scale."""
        return ", on Kenzan's own scale for variants" if self.scale == "kenzan_variant" else ""

    def to_data(self) -> dict[str, Any]:
        """The rating as `--json` prints it."""
        keys = ("name", "status", "rating", "hardest", "techniques", "reason", "scale")
        return {key: getattr(self, key) for key in keys}


class _SeveralSolutions(Exception):
    pass


def rate(
    puzzle: Sudoku, order: Sequence[str] = (), *, only: bool = False, timeout: float | None = None
) -> Rating:
    """Solve with the easiest technique at each step; the hardest step gives the rating.

    `order` names techniques to try first, after any singles that it leaves out; with `only`, no
    others are used. `hardest` is then the technique that comes last in that order.
    """
    if isinstance(order, str) or (only and not order):
        raise InputError("the order must be a list of techniques")
    if timeout is not None and not timeout >= 0:
        raise InputError(f"a time limit is a number of seconds from 0 up, not {timeout}")
    ladder = own_ladder(order, only=only) if order else _USUAL_LADDER
    if not isinstance(puzzle, Sudoku):
        return Rating(name=puzzle.name, status="unsupported", reason="only sudoku can be rated")
    if reason := refusal(puzzle):
        return Rating(name=puzzle.name, status="unsupported", reason=reason)
    run = Run(puzzle, "unique", timeout)
    if is_variant(puzzle):
        with run.off_the_clock():
            usual, rungs = repertoire(puzzle)
        ladder = usual_ladder(usual, rungs)
        if order:
            ladder = own_ladder(order, only=only, usual=usual, rungs=rungs)
    return _Grader(puzzle, ladder, run).rate(own_order=bool(order))


def rate_unique(puzzle: Sudoku, run: Run, at_most: float) -> Rating:
    """`rate` for a puzzle known to have one solution. It gives up at a step above `at_most`."""
    run.count = 1
    ladder = _USUAL_LADDER
    while ladder and all(TECHNIQUES[name].lowest > at_most for name in ladder[-1].techniques):
        ladder = ladder[:-1]
    grader = _Grader(puzzle, ladder, run, counted=True, at_most=at_most)
    return grader.rate(own_order=False)


class _Grader:
    def __init__(
        self,
        puzzle: Sudoku,
        ladder: Ladder,
        run: Run,
        *,
        counted: bool = False,
        at_most: float = math.inf,
    ) -> None:
        if puzzle.rules:
            ladder = tuple(rung for rung in ladder if not rung.techniques & UNIQUENESS)
        self.puzzle, self.ladder, self.run = puzzle, ladder, run
        self.counted, self.at_most = counted, at_most
        self.scale: Scale = "kenzan_variant" if is_variant(puzzle) else "sudoku_explainer"
        self.quick = _BEFORE_COUNTING_VARIANTS if is_variant(puzzle) else _BEFORE_COUNTING
        self.steps: list[Step] = []

    def rate(self, *, own_order: bool) -> Rating:
        try:
            solution = self._solve()
        except Impossible as contradiction:
            return self._unrated("unsolvable", f"it has no solution: {contradiction}")
        except _SeveralSolutions:
            return self._unrated("multiple", "it has more than one solution")
        except Unfinished as stop:
            return self._unrated("unknown", str(stop))
        place = {name: i for i, rung in enumerate(self.ladder) for name in rung.techniques}
        hardest = max(
            self.steps,
            key=lambda step: (
                own_order and place[step.technique],
                step.rating,
                place[step.technique],
            ),
            default=None,
        )
        return Rating(
            name=self.puzzle.name,
            status="rated",
            rating=max((step.rating for step in self.steps), default=0.0),
            hardest=hardest.technique if hardest else None,
            steps=tuple(self.steps),
            solution=solution,
            scale=self.scale,
        )

    def _solve(self) -> tuple[int, ...]:
        board = starting_board(self.puzzle, self.run)
        for technique, tenths, cells, text, lost, placed in walk(board, self.ladder, self._before):
            if tenths / 10 > self.at_most:
                raise Unfinished(f"it needs a step rated above {self.at_most}")
            before = tuple(board.grid), tuple(board.marks)
            self.steps.append(
                Step(technique, tenths / 10, members(cells), placed, lost, text, *before)
            )
        if board.empty:
            self._count_solutions()
            raise Unfinished(f"the techniques get stuck with {board.empty.bit_count()} cells left")
        return tuple(board.grid)

    def _before(self, rung: Rung) -> None:
        if not self.counted and not rung.techniques <= self.quick:
            self._count_solutions()

    def _count_solutions(self) -> None:
        """Return only if there is exactly one."""
        if not self.counted:
            solver = get_solver("bitboard" if self.puzzle.is_classic else "auto")
            with self.run.off_the_clock():
                solver.prepare(self.puzzle, "unique")
            solver.solve(self.puzzle, self.run)
            self.counted = True
        if self.run.count == 0:
            raise Impossible("a search of every filling finds none")
        if self.run.count > 1:
            raise _SeveralSolutions

    def _unrated(self, status: Status, reason: str) -> Rating:
        name, steps = self.puzzle.name, tuple(self.steps)
        return Rating(name=name, status=status, reason=reason, steps=steps, scale=self.scale)

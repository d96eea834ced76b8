"""What-ifs: suppose one candidate, follow easy steps to a contradiction, and rule it out.

The steps are followed breadth first, and then cut down to those that the contradiction rests on.
A what-if's *length* is how many of those there are, counting the contradiction.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ..sets import members, only
from ..step import Deduction
from ..words import capitalised, listed
from .board import SHORT_SUM, VariantBoard
from .clue import Clue
from .source import Inference, Source

LONGEST = 10
# Up to this length, one what-if is as good as another.
_PLAIN = 3
_TENTHS = 58


class _Event(NamedTuple):
    """An inference, and the candidates before it. With no source, a digit is rubbed out of peers.

    That is a step of its own only for a naked single. Otherwise it goes with the step before.
    """

    source: Source | None
    inference: Inference
    before: int
    depth: int
    is_step: bool = True


class Link(NamedTuple):
    """An event that the contradiction rests on, with only the losses that it rests on."""

    source: Source | None
    inference: Inference
    is_step: bool


def what_ifs(board: VariantBoard) -> Iterator[Deduction]:
    """The shortest, or the first that is no longer than one that the puzzle has needed already."""
    follower = Follower(board)
    enough = board.notes.get("longest what-if", _PLAIN)
    best, limit = None, LONGEST
    for cell in sorted(members(board.empty), key=lambda cell: board.marks[cell].bit_count()):
        for digit in members(board.marks[cell]):
            board.run.tick()
            if proof := follower.refute(cell, digit, limit):
                best, limit = (cell, digit, proof), _length(proof) - 1
        if limit < enough:
            break
    if best:
        board.notes["longest what-if"] = max(enough, limit + 1)
        yield _deduction(board, *best)


class Follower:
    def __init__(self, board: VariantBoard) -> None:
        self._board, self._packing, self._layout = board, board.packing, board.layout
        sums = [clue for clue in board.sums if len(clue.cells) <= SHORT_SUM]
        self._watchers: list[list[Source]] = [[] for _ in board.grid]
        for source in (*(clue for clue in board.clues if clue.is_quick), *board.houses, *sums):
            for cell in source.cells:
                self._watchers[cell].append(source)

    def refute(self, cell: int, digit: int, limit: int) -> list[Link] | None:
        """The steps from this candidate to a contradiction, if at most `limit` are enough."""
        events = self._follow(cell, digit, limit)
        return self._trimmed(events, limit) if events else None

    def _follow(self, cell: int, digit: int, limit: int) -> list[_Event] | None:
        packing, layout, state = self._packing, self._layout, self._board.state
        events: list[_Event] = []
        agenda: deque[Source] = deque()
        depths: dict[Source, int] = {}

        def take(source: Source | None, first: Inference, depth: int) -> bool:
            """Apply an inference and the singles that it leaves. True if a cell is left empty."""
            nonlocal state
            pending = deque([(source, first, depth, source is not None)])
            while pending:
                source, inference, depth, is_step = pending.popleft()
                if not (lost := inference.lost & state):
                    continue
                events.append(_Event(source, inference, state, depth, is_step))
                state ^= lost
                is_rub = source is None and len(events) > 1
                for changed, _ in packing.by_cell(lost):
                    left = state >> changed * packing.width & packing.every_digit
                    if not left:
                        empty = Inference("broken", cells=1 << changed)
                        events.append(_Event(None, empty, state, depth + 1))
                        return True
                    if not left & left - 1:
                        rubbed = packing.ones(layout.peers[changed]) * left
                        rub = Inference("single", rubbed, left, 1 << changed)
                        pending.append((None, rub, depth + is_rub, is_rub))
                    for watcher in self._watchers[changed] if depth < limit else ():
                        if watcher not in depths:
                            depths[watcher] = depth + 1
                            agenda.append(watcher)
            return False

        others = packing.ones(1 << cell) * (packing.every_digit ^ 1 << digit)
        if take(None, Inference("unused", others), 0):
            return events
        while agenda:
            depth = depths.pop(source := agenda.popleft())
            before = state
            for inference in source.inferences(state, layout):
                if inference.kind == "broken":
                    return [*events, _Event(source, inference, state, depth)]
                if take(source, inference, depth):
                    return events
                if (state ^ before) & source.scope:
                    break  # it is back on the agenda, and will look at its new marks
        return None

    def _trimmed(self, events: list[_Event], limit: int) -> list[Link] | None:
        """Work back from the contradiction, keeping what each kept event cannot do without."""
        needed, proof, length = 0, [], 0
        for index in reversed(range(len(events))):
            event = events[index]
            used = event.inference.lost & event.before & needed
            if used or not proof:
                if (length := length + event.is_step) > limit:
                    return None
                inference, grounds = self._grounds(event, used, events[:index], needed)
                proof.append(Link(event.source, inference._replace(lost=used), event.is_step))
                needed |= grounds
        return proof[::-1]

    def _grounds(
        self, event: _Event, used: int, earlier: list[_Event], needed: int
    ) -> tuple[Inference, int]:
        """The least inference that rules out `used`, and the earlier losses that it needs."""
        source, inference, packing = event.source, event.inference, self._packing
        kind, _, digits, cells = inference
        gone = self._board.state & ~event.before
        if source is None or kind == "pair":
            return inference, gone & packing.within(cells)
        if not isinstance(source, Clue):
            return inference, gone & packing.ones(source.bits & ~cells) * digits
        losses = [each.inference.lost & each.before & source.scope for each in reversed(earlier)]
        state = event.before
        # An event that is needed anyway costs nothing more, so the others are undone first.
        for loss in sorted(filter(None, losses), key=lambda loss: bool(loss & needed)):
            for part in (loss, *(packing.pack([c], [lost]) for c, lost in packing.by_cell(loss))):
                for each in source.inferences(state | part, self._layout) if part & ~state else ():
                    if (each.kind, each.digits) == (kind, digits) and not used & ~each.lost:
                        state, inference = state | part, each
        return inference, gone & source.scope & ~state


def length_of(rating: float) -> int:
    """How many steps a what-if with this rating has."""
    return (round(10 * rating) - _TENTHS) // 2


def _length(proof: list[Link]) -> int:
    return sum(link.is_step for link in proof)


def _deduction(board: VariantBoard, cell: int, digit: int, proof: list[Link]) -> Deduction:
    state, cells, told = board.state, 1 << cell, []
    for link in proof:
        if link.is_step:
            told.append(_told(board, link, state))
        state &= ~link.inference.lost
        cells |= link.source.bits if isinstance(link.source, Clue) else link.inference.cells
    *steps, last = told
    name = board.layout.name(cell)
    clues = dict.fromkeys(link.source for link in proof if isinstance(link.source, Clue))
    sentences = [
        *(clue.origin for clue in clues if clue.origin),
        f"suppose that {name} is {digit}",
        *(step if index else f"then {step}" for index, step in enumerate(steps)),
        f"but {'now' if steps else 'then'} {last}",
        f"so {name} cannot be {digit}",
    ]
    text = " ".join(f"{_as_sentence(each)}." for each in sentences)
    return Deduction("what_if", _TENTHS + 2 * _length(proof), cells, text, ((cell, digit),))


def _as_sentence(words: str) -> str:
    """A cell's name keeps its small letter."""
    return words if words[1:2].isdigit() else capitalised(words)


def _told(board: VariantBoard, link: Link, state: int) -> str:
    source, (kind, lost, digits, cells), _ = link
    which = listed(members(digits)) if digits else ""
    if source is None:
        name = board.layout.name(only(cells))
        return f"no digit fits in {name}" if kind == "broken" else f"{name} can only be {which}"
    if kind == "broken":
        return f"{which} has no place in {source.name}" if digits else f"{source.name} cannot work"
    if kind == "single":
        return f"in {source.name}, {which} fits only in {board.names(cells)}"
    outcome = board.outcome(state, lost)
    if kind == "unused":
        return f"{source.name} means that {outcome}"
    if kind == "pair":
        return f"{board.names(cells)} hold {which} between them, so {outcome}"
    return f"{source.name} needs {which} in {board.names(cells, 'or')}, so {outcome}"

"""What `verify` records as it plays a plan, for the rules to judge."""

from dataclasses import dataclass

# For each letter and each cell, the cell that the blank goes to; None where it cannot.
Exits = dict[str, list[int | None]]


@dataclass(slots=True)
class Replay:
    """A plan played as far as it would go. `fault` says why it stopped, if it did."""

    letters: str
    tiles: list[int]  # the one moved at each step
    board: tuple[int, ...]  # after the last step
    length: int  # in moves
    cost: int
    fault: str | None

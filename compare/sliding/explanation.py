"""Explains a sliding puzzle by its plan, and by the sign of its permutation."""

from __future__ import annotations

from dataclasses import asdict

from ...models.sliding import Sliding
from ...models.sliding.sign import Sign, sign_test
from ...solvers.run import Run
from ..explain import conflicts
from ..explain.explanation import Explanation


def explain(puzzle: Sliding, told: Explanation, run: Run) -> None:
    test = sign_test(puzzle)
    if isinstance(test, str):
        told.notes.append(f"The sign test does not apply: {test}.")
    else:
        signs = {"board": test.board, "goal": test.goal}
        told.details["sign"] = {
            name: asdict(sign) | {"sign": sign.value} for name, sign in signs.items()
        }
        told.notes += [_calculation(name, sign) for name, sign in signs.items()]
        outcome = "the signs agree" if test.passes else "the signs differ, so there is no plan"
        told.notes.append(f"No move changes the sign, and {outcome}.")
    if told.result.solutions:
        told.steps = [{"move": letter} for letter in told.result.solutions[0]["moves"]]
    elif not isinstance(test, str) and not test.passes:
        told.conflict = [f"the board's sign is {test.board.value}, the goal's {test.goal.value}"]
    else:
        told.narrow(conflicts.among_rules(puzzle, ("torus", "multi_tile", "weights"), run))


def _calculation(name: str, sign: Sign) -> str:
    return (
        f"The {name} has {sign.inversions} of its pairs inverted, counting the blank as the "
        f"largest tile, and its blank in row {sign.blank_row}, column {sign.blank_column}: its "
        f"sign is (-1)^({sign.blank_row}+{sign.blank_column}+{sign.inversions}) = {sign.value}."
    )

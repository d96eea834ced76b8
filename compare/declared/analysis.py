"""A declared puzzle's clues are the entries that may be blank, and the rules that it adds.

Those of a model built in Python are its labels.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ...data import kinds as bundled_kinds
from ...models.declared import clues as entries
from ...models.declared.built import BuiltModel
from ...models.declared.parameterised import bundled_document
from ...models.declared.parameters import limits
from ...models.declared.puzzle import CustomPuzzle
from ...models.problem import Solution
from ...solvers.run import Run
from ..analyse import defaults
from ..analyse.analysis import Change
from ..analyse.clues import Clue, rule_clues
from ..analyse.space import leaves, paths
from ..explain import Explanation
from ..explain.conflicts import among_labels

# A clue that tells two solutions apart is looked for among so many blanks, and so many numbers.
_NEAREST_BLANKS = 16
_LOWEST_NUMBERS = 32


def clues(puzzle: CustomPuzzle | BuiltModel) -> Iterator[Clue]:
    if isinstance(puzzle, BuiltModel):
        yield from (Clue(each, partial(_unlabelled, puzzle, each)) for each in _labels(puzzle))
        return
    for entry in entries.removable_clues(puzzle):
        yield Clue(entry.label, partial(entries.without, puzzle, [entry]))
    is_bundled = puzzle.genre in bundled_kinds()
    inherited = bundled_document(str(puzzle.genre)).data["rules"] if is_bundled else ()
    yield from rule_clues(puzzle, but=range(len(inherited)))


def conflict(puzzle: CustomPuzzle | BuiltModel, told: Explanation, run: Run) -> None:
    if isinstance(puzzle, BuiltModel):
        told.narrow(among_labels(puzzle, _labels(puzzle), run))
    else:
        defaults.conflict(puzzle, told, run)


def additions(
    puzzle: CustomPuzzle | BuiltModel, kept: Solution, rival: Solution
) -> Iterator[Change]:
    """Each value for each blank, beginning with those nearest to where the solutions differ."""
    if isinstance(puzzle, BuiltModel):
        return
    compared = zip(paths(kept), leaves(kept), leaves(rival), strict=True)
    differences = [path[2:] for path, ours, theirs in compared if ours != theirs]

    def distance(blank: entries.Clue) -> int:
        gaps = (zip(blank.indices, path, strict=False) for path in differences)
        return min(sum(abs(a - int(b)) for a, b in each) for each in gaps)

    blanks = [each for each in entries.places(puzzle) if each.value is None]
    for blank in sorted(blanks, key=distance)[:_NEAREST_BLANKS]:
        parameter = puzzle.parameters[blank.parameter]
        low, high = limits(blank.parameter, parameter, puzzle.givens)
        numbers = range(low or 0, (low or 0) + _LOWEST_NUMBERS) if parameter.has_range else ()
        for value in (*parameter.choices, *(n for n in numbers if high is None or n <= high)):
            label = replace(blank, value=value).label
            yield Change(label, (blank.parameter, *blank.indices), value)


def changed(puzzle: CustomPuzzle, change: Change) -> CustomPuzzle:
    name, *indices = change.path
    entry = entries.Clue(str(name), tuple(map(int, indices)), change.value, may_be_blank=True)
    return puzzle.replace(**entries.values_with(puzzle.parameter_values, [entry]))


def _labels(puzzle: BuiltModel) -> list[str]:
    return list(dict.fromkeys(filter(None, puzzle.model.labels)))


def _unlabelled(puzzle: BuiltModel, label: str) -> BuiltModel:
    model = puzzle.model
    kept = [index for index, each in enumerate(model.labels) if each != label]
    constraints = tuple(model.constraints[index] for index in kept)
    labels = tuple(model.labels[index] for index in kept)
    # The label may have defined a variable, which is now free.
    model = replace(model, constraints=constraints, labels=labels, determined=False)
    return BuiltModel(puzzle.name, model)

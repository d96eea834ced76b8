"""A puzzle as a single model, which is what other solvers' formats can hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import wrap

from ..core.constraints import AllDifferent, Clause, Constraint, Domain, Element, Linear, Table
from ..core.lowering import lower
from ..core.model import FrozenModel, Objective

NO_SOLUTION = FrozenModel((), (), (Clause(()),), (None,), answer=())


@dataclass(frozen=True)
class WholeModel:
    """A model, and the paragraphs that tell its reader what its solutions are."""

    model: FrozenModel
    notes: tuple[str, ...]

    def comments(self, mark: str) -> Iterator[str]:
        for note in self.notes:
            yield from (f"{mark} {line}" for line in wrap(one_line(note), 96))


def one_line(text: str) -> str:
    """The user's text, made unable to end the comment or string that holds it."""
    return "".join(each if each.isprintable() else " " for each in text)


def union(parts: Sequence[tuple[FrozenModel, Sequence[int]]]) -> FrozenModel:
    """A model with a solution for each solution of each part. A part comes with one of its own.

    All parts' constraints hold at once, so none needs a guard: the variable `partN` says which
    part is meant, and every other part rests at its known solution.
    """
    count = len(parts)
    domains: list[Domain] = [range(2)] * count
    names = [f"part{number + 1}" for number in range(count)]
    answer, costs = list(range(count)), list[int]()
    posted: list[tuple[Constraint, str | None]] = [
        (Linear((1,) * count, tuple(answer), "==", 1), "one part")
    ]
    for chosen, (original, known) in enumerate(parts):
        part, start = lower(original), len(domains)
        domains += part.domains
        names += (f"{names[chosen]}.{name}" for name in part.names)
        answer += (start + variable for variable in part.answer)
        costs += [start + part.objective.variable] if part.objective else []
        posted += zip((_shifted(c, start) for c in part.constraints), part.labels, strict=True)
        for variable in range(len(original.domains)):
            rests = Linear((1,), (start + variable,), "==", known[variable], guard=~chosen)
            posted.append((rests, f"{names[chosen]} rests unless it is chosen"))
    objective = None
    if aim := parts[0][0].objective:
        objective = Objective(len(domains), aim.maximize, aim.scale)
        ends = [domains[cost][end] for cost in costs for end in (0, -1)]
        domains.append(range(min(ends), max(ends) + 1))
        names.append("cost")
        for chosen, cost in enumerate(costs):
            posted.append((Linear((1, -1), (objective.variable, cost), "==", 0, chosen), "cost"))
    constraints, labels = zip(*posted, strict=True)
    determined = all(part.determined for part, _ in parts)
    return FrozenModel(
        tuple(domains), tuple(names), constraints, labels, tuple(answer), determined, objective
    )


def _shifted(primitive: Constraint, by: int) -> Constraint:
    def one(literal: int) -> int:
        return literal + by if literal >= 0 else literal - by

    def each(literals: Sequence[int]) -> tuple[int, ...]:
        return tuple(map(one, literals))

    match primitive:
        case AllDifferent(variables):
            return AllDifferent(each(variables))
        case Linear(weights, variables, relation, bound, guard):
            guard = None if guard is None else one(guard)
            return Linear(weights, each(variables), relation, bound, guard)
        case Table(variables, rows):
            return Table(each(variables), rows)
        case Clause(literals):
            return Clause(each(literals))
        case Element(index, items, target):
            return Element(one(index), each(items), one(target))
    raise TypeError(f"{type(primitive).__name__} is not a primitive")

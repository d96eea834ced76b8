"""Turns a model into clauses and propagators."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .....models.core import constraints as c
from .....models.core.lowering import lower
from .....models.core.model import FrozenModel
from .....models.problem import Unfinished
from ...validation import validate
from . import graphs, groups, sums, tables
from .all_different import post_all_different
from .encoding import Encoding

_POSTS_BETWEEN_TICKS = 128
_QUICK = frozenset({c.ExactlyOne, c.Linear})


def _post_exactly_one(out: Encoding, choice: c.ExactlyOne) -> None:
    out.exactly_one(out.literals(choice.literals))


_POSTERS: dict[type, Callable[[Encoding, Any], None]] = {
    c.AllDifferent: post_all_different,
    c.Automaton: tables.post_automaton,
    c.Circuit: graphs.post_circuit,
    c.Connected: graphs.post_connected,
    c.Element: tables.post_element,
    c.ExactlyOne: _post_exactly_one,
    c.Groups: groups.post_groups,
    c.Linear: sums.post_linear,
    c.Loop: graphs.post_loop,
    c.Table: tables.post_table,
}


def post(model: FrozenModel, tick: Callable[[], None]) -> Encoding:
    lowered = _lower(model, tick)
    validate(lowered)
    if any(max(-domain[0], domain[-1]) >= sums.LARGEST for domain in set(lowered.domains)):
        raise Unfinished("a value could pass 2**61, which is more than `lcg` can hold")
    domains = tables.narrowed_domains(lowered)
    out = Encoding(domains or lowered.domains)
    constraints = (c.Clause(()),) if domains is None else lowered.constraints
    if model.objective:
        out.view(model.objective.variable)
    others = sums.without_aliases(out, [each for each in constraints if type(each) is not c.Clause])
    out.model_clauses([each.literals for each in constraints if type(each) is c.Clause])
    # All-different comes last, since it asks which variables the sums have made integers of.
    others.sort(key=lambda each: type(each) is c.AllDifferent)
    for index, constraint in enumerate(others, 1):
        _POSTERS[type(constraint)](out, constraint)
        if index % _POSTS_BETWEEN_TICKS == 0 or type(constraint) not in _QUICK:
            tick()
    out.complete()
    return out


def _lower(model: FrozenModel, tick: Callable[[], None]) -> FrozenModel:
    lowered = lower(model, _POSTERS, tick, keep_counts=False)
    wholes = [each for each in lowered.constraints if type(each) is c.Groups]
    if any(groups.has_negative_amounts(each, lowered.domains) for each in wholes):
        return lower(lowered, _POSTERS.keys() - {c.Groups}, tick, keep_counts=False)
    if spelt := {id(each) for each in wholes if groups.is_better_spelt(each, lowered.domains)}:
        marked = (
            groups.Spelt(e) if type(e) is c.Groups and id(e) in spelt else e
            for e in lowered.constraints
        )
        lowered = lower(
            replace(lowered, constraints=tuple(marked)), _POSTERS, tick, keep_counts=False
        )
    return lowered

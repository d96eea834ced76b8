"""Posts linear constraints: as clauses where those are few, and otherwise as propagators."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

from .....models.core.constraints import RELATIONS, Constraint, Linear, variable_of
from .....models.problem import Unfinished
from ..engine.propagators import AtMost, Precedence, SumAtMost
from ..engine.state import FALSE, TRUE
from .encoding import Encoding, negated

LARGEST = 2**61
_UNITS, _BOOLEAN = frozenset({1, -1}), range(2)
_MOST_VALUES_PAIRED = 32
_MOST_CLAUSES_FOR_A_COUNT = 20

# Pairs of a weight and a variable.
Terms = list[tuple[int, int]]


def without_aliases(out: Encoding, constraints: Sequence[Constraint]) -> list[Constraint]:
    """Where a Boolean only says that `x == 3` or `x <= 3`, let it be that literal itself."""
    implied: dict[int, tuple[int, Linear]] = {}
    redundant: set[int] = set()
    for each in constraints:
        if type(each) is Linear and each.guard is not None and len(each.variables) == 1:
            [weight], [variable] = each.weights, each.variables
            literal = _comparison(out, weight, variable, each.relation, each.bound)
            implied[each.guard] = (literal, each)
            opposite, other = implied.get(~each.guard, (None, None))
            when_one = literal if each.guard >= 0 else literal ^ 1
            if opposite == literal ^ 1 and out.alias(variable_of(each.guard), when_one):
                redundant |= {id(each), id(other)}
    return [each for each in constraints if id(each) not in redundant]


def post_linear(out: Encoding, linear: Linear) -> None:
    guard = TRUE if linear.guard is None else out.literal(linear.guard)
    terms, bound, relation = Terms(), linear.bound, linear.relation
    if relation != "!=" and len(linear.variables) > 2 and _is_a_count(out, linear):
        _post_count(out, linear, guard)
        return
    for weight, variable in zip(linear.weights, linear.variables, strict=True):
        if len(domain := out.domains[variable]) == 1:
            bound -= weight * domain[0]
        else:
            terms.append((weight, variable))
    if guard == FALSE:
        return
    # Bounds alone would take an age to see that 2x - 2y is never 1.
    divisor = math.gcd(*[weight for weight, _ in terms])
    if not terms or (relation != "<=" and bound % divisor):
        if not RELATIONS[relation](0, bound):
            out.clause((guard ^ 1,))
        return
    if divisor > 1:
        terms, bound = [(weight // divisor, x) for weight, x in terms], bound // divisor
    if len(terms) == 1:
        out.clause((guard ^ 1, _comparison(out, *terms[0], relation, bound)))
    elif relation == "<=":
        at_most(out, terms, bound, guard)
    elif len(terms) == 2 and all(len(out.domains[x]) <= _MOST_VALUES_PAIRED for _, x in terms):
        _pair_values(out, terms, relation, bound, guard)
    elif relation == "==":
        at_most(out, terms, bound, guard)
        at_most(out, _negated(terms), -bound, guard)
    else:
        is_less = out.new_literal()
        is_more = is_less ^ 1
        if guard != TRUE:
            is_more = out.new_literal()
            out.clause((guard ^ 1, is_less, is_more))
        at_most(out, terms, bound - 1, is_less)
        at_most(out, _negated(terms), -bound - 1, is_more)


def _is_a_count(out: Encoding, linear: Linear) -> bool:
    domains = [*map(out.domains.__getitem__, linear.variables)]
    return _UNITS.issuperset(linear.weights) and domains.count(_BOOLEAN) == len(domains)


def _post_count(out: Encoding, linear: Linear, guard: int) -> None:
    """A variable of weight -1 counts as its negation does, less one."""
    terms = zip(linear.weights, linear.variables, strict=True)
    literals = out.literals([x if weight > 0 else ~x for weight, x in terms])
    most = linear.bound + linear.weights.count(-1)
    _limit_count(out, literals, most, guard)
    if linear.relation == "==":
        _limit_count(out, negated(literals), len(literals) - most, guard)


def _limit_count(out: Encoding, literals: list[int], most: int, guard: int) -> None:
    size = len(literals)
    if most >= size:
        return
    is_short = size < 8 and math.comb(size, max(most + 1, 0)) <= _MOST_CLAUSES_FOR_A_COUNT
    if most == 1 and size > 2 and guard == TRUE:
        out.at_most_one(literals)
    elif is_short or most <= 0 or most == size - 1:
        for too_many in combinations(negated(literals), max(most + 1, 0)):
            out.clause((guard ^ 1, *too_many))
    else:
        _add_at_most(out, [(1, literal) for literal in literals], most, guard)


def at_most(out: Encoding, terms: Terms, bound: int, guard: int) -> None:
    least = most = reach = 0
    are_flags = True
    for weight, variable in terms:
        domain = out.domains[variable]
        low, high = weight * domain[0], weight * domain[-1]
        if weight < 0:
            low, high = high, low
        least, most, reach = least + low, most + high, reach + max(-low, high)
        are_flags = are_flags and len(domain) == 2
    if bound < least or bound >= most:
        out.clause((guard ^ 1, TRUE if bound >= most else FALSE))
    elif reach >= LARGEST:
        raise Unfinished("a sum could pass 2**61, which is more than `lcg` can hold")
    elif are_flags:
        _limit_literals(
            out, [_weighted_literal(out, *term) for term in terms], bound - least, guard
        )
    else:
        weights = [abs(weight) for weight, _ in terms]
        views = [out.view(variable) ^ (weight < 0) for weight, variable in terms]
        if weights == [1, 1]:
            out.add(Precedence(views[0], -bound, views[1] ^ 1, guard, out.precedence_records))
        else:
            out.add(SumAtMost(weights, views, bound, guard))


def _negated(terms: Terms) -> Terms:
    return [(-weight, variable) for weight, variable in terms]


def _comparison(out: Encoding, weight: int, variable: int, relation: str, bound: int) -> int:
    """The literal for `weight * variable` in this relation to the bound."""
    if relation == "<=" and weight > 0:
        return out.at_least(variable, bound // weight + 1) ^ 1
    if relation == "<=":
        return out.at_least(variable, -(bound // -weight))
    equal = FALSE if bound % weight else out.equals(variable, bound // weight)
    return equal ^ (relation == "!=")


def _pair_values(out: Encoding, terms: Terms, relation: str, bound: int, guard: int) -> None:
    """Each value of one variable forces a value of the other, or else forbids it."""
    differ = relation == "!="
    for (weight, variable), (other_weight, other) in (terms,) if differ else (terms, terms[::-1]):
        own, partners = out.choices(variable), out.choices(other)
        by_term = {other_weight * value: literal for value, literal in partners.items()}
        wanted = [by_term.get(bound - weight * value, FALSE) ^ differ for value in own]
        out.clauses(guard ^ 1, negated(own.values()), wanted)


def _weighted_literal(out: Encoding, weight: int, variable: int) -> tuple[int, int]:
    """What a term of two values adds to its least, and the literal that says that it does."""
    low, high = out.domains[variable]
    return abs(weight) * (high - low), out.equals(variable, high if weight > 0 else low)


def _limit_literals(out: Encoding, terms: Terms, bound: int, guard: int) -> None:
    terms.sort(reverse=True)
    weights, literals = [weight for weight, _ in terms], [literal for _, literal in terms]
    if weights[0] == weights[-1]:
        _limit_count(out, literals, bound // weights[0], guard)
    elif sum(weights) - bound <= weights[-1]:
        out.clause([guard ^ 1, *negated(literals)])
    else:
        _add_at_most(out, terms, bound, guard)


def _add_at_most(out: Encoding, terms: Terms, bound: int, guard: int) -> None:
    if guard != TRUE:  # it becomes a term, just heavy enough that without it the rest always fit
        total = sum(weight for weight, _ in terms)
        terms, bound = sorted([*terms, (total - bound, guard)], reverse=True), total
    out.add(AtMost([weight for weight, _ in terms], [literal for _, literal in terms], bound))

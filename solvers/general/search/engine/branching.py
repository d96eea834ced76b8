"""Chooses decisions: the model's advice first, then the fewest values for the most conflicts."""

from ....compiled.jit import subroutine
from . import layout as at
from .domains import highest, lowest, size
from .pointers import Words, words_at
from .trail import push_frame, save

# A huge model would otherwise spend all its time choosing.
_MOST_COMPARED = 1024
# A domain with more values than this is halved, not tried value by value.
_MOST_TRIED = at.BITMAP_SPAN
_HEAVIEST_BUMP = 1 << 44
_FADING = 12  # each conflict counts for one part in 2**12 more than the last


@subroutine
def decide(m: Words) -> bool:
    """Push a frame for the next decision. False if every variable is fixed."""
    variable = _next_in_order(m)
    is_ordered = variable != at.NONE
    is_advised = m[at.ORDER_DONE] < m[at.ADVISED_COUNT]
    if not is_ordered:
        variable = _most_troubled(m)
        if variable == at.NONE:
            return False
    low, high = lowest(m, variable), highest(m, variable)
    is_halved = high - low >= _MOST_TRIED
    if is_advised or (variable == m[at.OBJECTIVE] and m[at.MAXIMIZE] != 0):
        low = high - (high - low) // 2 if is_halved else high
    else:
        high = low + (high - low) // 2 if is_halved else low
    frame = words_at(m, push_frame(m))
    frame[at.DECIDED], frame[at.FROM], frame[at.TO] = variable, low, high
    frame[at.IS_WITNESS] = not is_ordered and m[at.CANDIDATES_DONE] >= m[at.ANSWER_COUNT]
    m[at.DECISIONS] += 1
    return True


@subroutine
def blame(m: Words, propagator: int) -> None:
    """Add weight to the variables of a failed propagator, and to the one last decided."""
    weights, record = words_at(m, m[at.WEIGHTS]), words_at(m, propagator)
    scope = words_at(m, record[at.SCOPE_AT])
    share = m[at.BUMP] // max(record[at.ARITY], 1)
    for place in range(record[at.ARITY]):
        weights[max(scope[place], ~scope[place])] += share
    if m[at.LAST_DECIDED] != at.NONE:
        weights[m[at.LAST_DECIDED]] += m[at.BUMP] // 2
    # Raising the bump makes old conflicts fade without touching every weight.
    m[at.BUMP] += m[at.BUMP] >> _FADING
    if m[at.BUMP] > _HEAVIEST_BUMP:
        m[at.BUMP] >>= 24
        for variable in range(m[at.VARIABLE_COUNT]):
            weights[variable] = (weights[variable] >> 24) + 1


@subroutine
def _next_in_order(m: Words) -> int:
    order, done = words_at(m, m[at.ORDER]), m[at.ORDER_DONE]
    while done < m[at.ORDER_COUNT] and size(m, order[done]) == 1:
        done += 1
    if done != m[at.ORDER_DONE]:
        save(m, at.ORDER_DONE)
        m[at.ORDER_DONE] = done
    return order[done] if done < m[at.ORDER_COUNT] else at.NONE


@subroutine
def _most_troubled(m: Words) -> int:
    """The best open candidate, a witness only if no other is left.

    Fixed candidates are swapped to the front as they are met, and not looked at again.
    """
    candidates, weights = words_at(m, m[at.CANDIDATES]), words_at(m, m[at.WEIGHTS])
    done = place = m[at.CANDIDATES_DONE]
    best, best_weight, best_size = at.NONE, -1.0, 1.0
    while place < m[at.CANDIDATE_COUNT] and place - done < _MOST_COMPARED:
        if place == m[at.ANSWER_COUNT] and best != at.NONE:
            break
        variable = candidates[place]
        values = size(m, variable)
        if values == 1:
            candidates[place], candidates[done] = candidates[done], variable
            done += 1
        elif weights[variable] * best_size > best_weight * values:
            best, best_weight, best_size = variable, float(weights[variable]), float(values)
        place += 1
    m[at.WORK] -= place - m[at.CANDIDATES_DONE] + 1
    save(m, at.CANDIDATES_DONE)
    m[at.CANDIDATES_DONE] = done
    return best

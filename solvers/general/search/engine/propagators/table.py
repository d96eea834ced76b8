"""Variables of any width spell one of the rows.

Data: the numbers of rows and entries; the entries; the rows, as offsets of entries. An entry is a
column, a value and a mark, and there is one for each value that a column holds.
"""

from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import clamp, contains, remove
from ..pointers import Words, words_at

_ROW_COUNT, _ENTRY_COUNT, _ENTRIES = range(3)
_COLUMN, _VALUE, _MARK, _ENTRY_SIZE = range(4)


@subroutine
def propagate(m: Words, scope: Words, arity: int, data: Words) -> bool:
    m[at.CLOCK] += 1
    m[at.WORK] -= data[_ROW_COUNT] + data[_ENTRY_COUNT]
    mark, rows = m[at.CLOCK], _ENTRIES + _ENTRY_SIZE * data[_ENTRY_COUNT]
    lows, highs = words_at(m, m[at.SCRATCH]), words_at(m, m[at.SCRATCH] + arity)
    for column in range(arity):
        lows[column], highs[column] = at.NEVER, -at.NEVER
    for index in range(data[_ROW_COUNT]):
        row, column = words_at(data, rows + index * arity), 0
        while column < arity and contains(m, scope[column], data[row[column] + _VALUE]):
            column += 1
        if column == arity:
            for column in range(arity):
                entry = words_at(data, row[column])
                entry[_MARK] = mark
                lows[column] = min(lows[column], entry[_VALUE])
                highs[column] = max(highs[column], entry[_VALUE])
    for column in range(arity):
        if not clamp(m, scope[column], lows[column], highs[column]):
            return False
    for offset in range(_ENTRIES, rows, _ENTRY_SIZE):
        entry = words_at(data, offset)
        if entry[_MARK] != mark:
            remove(m, scope[entry[_COLUMN]], entry[_VALUE])
    return True

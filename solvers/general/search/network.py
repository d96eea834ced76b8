"""Variables and propagators, gathered before they are packed into the engine's memory."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ....models.core.constraints import Domain
from .engine import layout as at

WIDE = -1
# Sets of peers grow with the square of the variables, so only this many have them.
MOST_PEERS = 640

_PRIORITY = {at.VALUE_SETS: 1, at.DIAGRAM: 1, at.TABLE: 2}
_EVENT = {at.EXCLUSION: at.ON_EXCLUDE, at.CLAUSE: at.ON_ZERO, at.UNEQUAL: at.ON_FIX}


class Network:
    def __init__(self, domains: Iterable[Domain]) -> None:
        self.domains = list(domains)
        # Each variable's set of values, or WIDE.
        self.bits = [small_set(domain) for domain in self.domains]
        self.peers = [0] * min(len(self.domains), MOST_PEERS)
        self.records: list[int] = []  # for each propagator: kind, priority, arity, event, data
        self.scopes: list[int] = []
        self.data = array("q")
        self.scratch = 0
        self._shared: dict[int, tuple[int, array[int]]] = {}

    def new_variable(self, domain: Domain) -> int:
        self.domains.append(domain)
        self.bits.append(small_set(domain))
        return len(self.domains) - 1

    def values_of(self, variables: Iterable[int]) -> int:
        """The set of values that the variables have between them, or WIDE."""
        values, bits = 0, self.bits
        for variable in variables:
            values |= bits[variable]
        return values

    def add(self, kind: int, scope: Sequence[int], data: Sequence[int] = ()) -> None:
        self._record(kind, scope, len(self.data))
        if data:
            self.data.extend(data)

    def add_sharing(self, kind: int, scope: Sequence[int], block: array[int]) -> None:
        """Add a propagator whose data is stored once for all that pass the same block."""
        if id(block) not in self._shared:
            self._shared[id(block)] = (len(self.data), block)
            self.data += block
        self._record(kind, scope, self._shared[id(block)][0])

    def note_different(self, variables: tuple[int, ...]) -> None:
        """Make peers of small variables, all before `MOST_PEERS`."""
        peers = self.peers
        for variable, others in _others(variables):
            peers[variable] |= others

    def _record(self, kind: int, scope: Sequence[int], data: int) -> None:
        event = _EVENT.get(kind, at.ON_CHANGE)
        self.records += (kind, _PRIORITY.get(kind, 0), len(scope), event, data)
        self.scopes += scope


@lru_cache(maxsize=1024)
def small_set(domain: Domain) -> int:
    if domain[0] < 0 or domain[-1] > at.LARGEST_SMALL:
        return WIDE
    return sum([1 << value for value in domain])


@lru_cache(maxsize=4096)
def _others(variables: tuple[int, ...]) -> list[tuple[int, int]]:
    group = sum([1 << variable for variable in variables])
    return [(variable, group ^ 1 << variable) for variable in variables]


def members(values: int) -> list[int]:
    return [value for value in range(values.bit_length()) if values >> value & 1]

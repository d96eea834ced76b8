"""Variables and propagators, gathered before they are packed into the engine's memory."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from ....models.core.constraints import Domain, Linear
from .engine import layout as at

WIDE = -1
# Sets of peers grow with the square of the variables, so only this many have them.
MOST_PEERS = 640


class Network:
    def __init__(self, domains: Iterable[Domain]) -> None:
        self.domains = list(domains)
        # Each variable's set of values, or WIDE.
        self.bits = list(map(small_set, self.domains))
        self.groups: list[tuple[int, ...]] = []  # of small, early variables that differ
        self.sums: list[Linear] = []  # those on which bounds may creep
        self.listing: list[int] = []  # each propagator's kind, arity and offset in the data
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
        self.listing += (kind, len(scope), len(self.data))
        self.scopes += scope
        if data:
            self.data.extend(data)

    def add_sharing(self, kind: int, scope: Sequence[int], block: array[int]) -> None:
        """Add a propagator whose data is stored once for all that pass the same block."""
        if id(block) not in self._shared:
            self._shared[id(block)] = (len(self.data), block)
            self.data += block
        self.listing += (kind, len(scope), self._shared[id(block)][0])
        self.scopes += scope

    @cached_property
    def peers(self) -> list[int]:
        """For each early variable, the set that must differ from it. `groups` must be complete."""
        peers = [0] * (max(map(max, self.groups), default=-1) + 1)
        for group in self.groups:
            for variable, others in _others(group):
                peers[variable] |= others
        return peers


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

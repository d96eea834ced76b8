"""The graph whose paths are counted, and reductions that keep their number.

Direction and the order of types become *tags*. A link can be taken in several *ways*, each of which
shows one tag at either node, and two links meet at a node only if one shows the `partner` of the
other's tag. Where neither matters, every link has the one way (PLAIN, PLAIN).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Tick = Callable[[], None]

START, GOAL = 0, 1
# Links at the start and the goal show this tag there too.
PLAIN = 0


def ticking(items: Iterable[T], tick: Tick) -> Iterator[T]:
    """The items, with a look at the clock now and then."""
    for index, item in enumerate(items):
        if not index % 1024:
            tick()
        yield item


def leaving(state: int) -> int:
    """The tag for leaving a node with the order's automaton in this state."""
    return 2 * state + 2


def arriving(state: int) -> int:
    return 2 * state + 3


def partner(tag: int) -> int:
    return PLAIN if tag == PLAIN else tag ^ 1


class Link(NamedTuple):
    """An edge, or a corridor of `length` edges, between two different nodes."""

    nodes: tuple[int, int]
    ways: tuple[tuple[int, int], ...] = ((PLAIN, PLAIN),)
    length: int = 1

    def seen_from(self, node: int) -> Link:
        if self.nodes[0] == node:
            return self
        return Link((node, self.nodes[0]), tuple((b, a) for a, b in self.ways), self.length)


@dataclass(frozen=True)
class ReducedGraph:
    """Asks for the simple paths from START to GOAL that pass all the `required` nodes."""

    links: tuple[Link, ...]
    required: frozenset[int] = frozenset()
    min_length: int = 0
    max_length: int | None = None

    @property
    def measures_length(self) -> bool:
        return self.min_length > 0 or self.max_length is not None

    def reduced(self, tick: Tick) -> ReducedGraph:
        """The same question on fewer links; on none, if it plainly has no path."""
        links = _between_the_ends(self.links, tick)
        links = _between_the_ends(_without_corridors(links, self.required, tick), tick)
        nodes = {node for link in links for node in link.nodes}
        longest = len(nodes) - 1 + sum(link.length - 1 for link in links)
        limit = longest if self.max_length is None else min(longest, self.max_length)
        if not self.required <= nodes or self.min_length > limit:
            return ReducedGraph(())
        return replace(
            self,
            links=tuple(links),
            min_length=self.min_length if self.min_length > 1 else 0,
            max_length=limit if limit < longest else None,
        )

    def has_odd_cycle(self) -> bool:
        """Without one, all the choices that end at the same nodes have lengths of one parity."""
        around = links_around(self.links)
        parity, pending = {START: 0}, [START]
        while pending:
            for link in around[pending.pop()]:
                here, there = link.nodes
                expected = (parity[here] + link.length) % 2
                if there not in parity:
                    parity[there] = expected
                    pending.append(there)
                elif parity[there] != expected:
                    return True
        return False


def links_around(links: Iterable[Link]) -> dict[int, list[Link]]:
    """Each node's links, turned so that it is their first node."""
    around = defaultdict(list)
    for link in links:
        for node in link.nodes:
            around[node].append(link.seen_from(node))
    return around


def _between_the_ends(links: Sequence[Link], tick: Tick) -> list[Link]:
    """The links on some simple path: the biconnected block that a link START-GOAL would be in."""
    around = links_around(ticking(links, tick))
    depth, highest, parent = {START: 0, GOAL: 1}, {GOAL: 1}, {GOAL: START}
    stack = [(GOAL, iter(around[GOAL]))]
    while stack:
        tick()
        node, untried = stack[-1]
        if (link := next(untried, None)) is None:
            stack.pop()
            if stack:
                highest[parent[node]] = min(highest[parent[node]], highest[node])
        elif (other := link.nodes[1]) in depth:
            highest[node] = min(highest[node], depth[other])
        else:
            depth[other] = highest[other] = depth[node] + 1
            parent[other] = node
            stack.append((other, iter(around[other])))
    block = {START, GOAL}
    for node, above in parent.items():
        if above in block and highest[node] < depth[above]:
            block.add(node)
    return [link for link in links if block.issuperset(link.nodes)]


def _without_corridors(links: list[Link], required: frozenset[int], tick: Tick) -> list[Link]:
    """Fuse the two links of each node that has just two."""
    kept = dict(enumerate(links))
    touching = defaultdict(set)
    for index, link in ticking(kept.items(), tick):
        for node in link.nodes:
            touching[node].add(index)
    for node, indices in ticking(touching.items(), tick):
        if len(indices) != 2 or node in (START, GOAL) or node in required:
            continue
        first, second = sorted(indices)
        one, other = kept[first].seen_from(node), kept.pop(second).seen_from(node)
        a, b = one.nodes[1], other.nodes[1]
        onward = defaultdict(list)
        for here, at_b in other.ways:
            onward[partner(here)].append(at_b)
        ways = tuple((at_a, at_b) for here, at_a in one.ways for at_b in onward[here])
        touching[b].remove(second)
        if ways and a != b:
            kept[first] = Link((a, b), ways, one.length + other.length)
            touching[b].add(first)
        else:
            del kept[first]
            touching[a].remove(first)
    return list(kept.values())

"""The circuit constraint."""

from collections.abc import Sequence
from dataclasses import dataclass

from .base import Constraint, Rewriter, is_true, variable_of
from .clause import Clause
from .exactly_one import ExactlyOne
from .linear import Linear


@dataclass(frozen=True, slots=True)
class Circuit(Constraint):
    """The arcs whose literals are true form one circuit through all nodes that are not skipped.

    An arc is a tail, a head and a literal. One from a node to itself skips that node, and a node
    has at most one such. There are some arcs, and the nodes are numbered from 0 without gaps.
    """

    arcs: tuple[tuple[int, int, int], ...]

    @property
    def scope(self) -> Sequence[int]:
        return [variable_of(literal) for _, _, literal in self.arcs]

    @property
    def size(self) -> int:
        return 1 + max(max(tail, head) for tail, head, _ in self.arcs)

    def holds(self, values: Sequence[int]) -> bool:
        taken = [(tail, head) for tail, head, literal in self.arcs if is_true(literal, values)]
        after = dict(taken)
        if not len(taken) == len(after) == len(set(after.values())) == self.size:
            return False
        unseen = {tail for tail, head in taken if tail != head}
        node = min(unseen, default=None)
        while node in unseen:
            unseen.remove(node)
            node = after[node]
        return not unseen

    def rewrite(self, out: Rewriter) -> None:
        """One arc into and out of each node, and ranks that count the steps from one root."""
        for constraint in self.degrees():
            out.post(constraint)
        skips = {tail: literal for tail, head, literal in self.arcs if tail == head}
        nodes = range(self.size)
        root = next((node for node in nodes if node not in skips), None)
        ranks = [out.constant(0) if node == root else out.new_variable(nodes) for node in nodes]
        arrivals = ranks if root is not None else _arrivals_with_open_root(out, ranks, skips)
        for tail, head, literal in self.arcs:
            if tail == head:
                out.post(Linear((1,), (arrivals[head],), "==", 0, guard=literal))
            elif head != root:
                out.post(Linear((1, -1), (arrivals[head], ranks[tail]), "==", 1, guard=literal))
        self._forbid_detached_pairs(out, root)

    def degrees(self) -> list[ExactlyOne]:
        """One arc into and one out of each node: all it takes where every cycle meets one node."""
        sides: list[list[int]] = [[] for _ in range(2 * self.size)]
        for tail, head, literal in self.arcs:
            sides[2 * tail].append(literal)
            sides[2 * head + 1].append(literal)
        return [ExactlyOne(tuple(literals)) for literals in sides]

    def _forbid_detached_pairs(self, out: Rewriter, root: int | None) -> None:
        """The ranks imply this, but only after climbing through all their values."""
        literals = {(tail, head): literal for tail, head, literal in self.arcs}
        for (tail, head), literal in literals.items():
            if tail < head and root not in (None, tail, head) and (head, tail) in literals:
                out.post(Clause((~literal, ~literals[head, tail])))


def _arrivals_with_open_root(out: Rewriter, ranks: list[int], skips: dict[int, int]) -> list[int]:
    """The step on which the circuit reaches each node, where any node may be skipped.

    The root is then the first that is not, and only its rank differs from its arrival.
    """
    arrivals = [out.new_variable(range(len(ranks) + 1)) for _ in ranks]
    begun = out.constant(0)
    for node, (rank, arrival) in enumerate(zip(ranks, arrivals, strict=True)):
        is_root, begun_here = out.new_boolean(), out.new_boolean()
        out.post(Linear((1, 1, -1), (begun, is_root, begun_here), "==", 0))
        out.post(Clause((begun_here, skips[node])))
        out.post(Clause((~is_root, ~skips[node])))
        out.post(Linear((1,), (rank,), "==", 0, guard=is_root))
        out.post(Linear((1, -1), (rank, arrival), "==", 0, guard=~is_root))
        begun = begun_here
    return arrivals

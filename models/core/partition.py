"""Groups of numbers that only ever merge: union-find."""

from collections.abc import Sequence


class Partition:
    def __init__(self) -> None:
        self._leaders: dict[int, int] = {}

    def join(self, members: Sequence[int]) -> list[int]:
        """Merge their groups. Returns the places of those already grouped with an earlier one."""
        leaders, repeated = set[int](), list[int]()
        for place, member in enumerate(members):
            if (leader := self.leader(member)) in leaders:
                repeated.append(place)
            leaders.add(leader)
        self._leaders |= dict.fromkeys(leaders, min(leaders))
        return repeated

    def leader(self, member: int) -> int:
        """The member that stands for the whole group."""
        while (above := self._leaders.get(member, member)) != member:
            self._leaders[member] = self._leaders[above]  # halves the way for the next time
            member = self._leaders[member]
        return member

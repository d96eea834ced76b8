"""The user's own rules, as a textbook search follows them along a path or a plan."""

from __future__ import annotations

from collections.abc import Collection

from ..models.language.evaluate.watching import News, Watcher
from ..models.language.parse.limits import TooLarge
from ..models.problem import Unfinished
from ..models.puzzle import Puzzle


class OwnRules:
    """`others` are the rules that its states do not settle, which wait for a finished answer."""

    def __init__(
        self, puzzle: Puzzle, lists: Collection[str], measures: Collection[str], first: News
    ) -> None:
        declared = puzzle.declared
        rules = () if declared.reads.isdisjoint(lists) else declared.rules
        parts = [(r, c) for r in rules for c in declared.conditions(r, lists, measures)]
        followed = [condition for _, condition in parts if condition]
        unsettled = (
            [rule for rule, condition in parts if not condition] if rules else declared.rules
        )
        self.others = tuple(rule for rule in declared.rules if rule in unsettled)
        self.follows_any = bool(followed)
        self._watcher = Watcher(followed, declared.definitions, declared.data, first)
        self.start, self.may_end = self._watcher.start, self._watcher.may_end

    def after(self, state: int, news: News) -> int | None:
        """The next state, or None if no way of going on can keep the rules."""
        try:
            return self._watcher.after(state, news)
        except TooLarge as error:
            raise Unfinished(str(error)) from None

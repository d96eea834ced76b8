"""One entry of the collection."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from kenzan.compare import CheckReport, check


@dataclass(frozen=True)
class Specimen:
    """`faults` are those that the bug can cause. `options` are what its author tells `check`."""

    kind: str
    bug: str
    solver: Callable[..., Any]
    faults: str
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.kind}: {self.bug}"

    def check(self, is_buggy: bool, **more: Any) -> CheckReport:
        solver = partial(self.solver, bug=self.bug if is_buggy else None)
        return check(self.kind, solver, **self.options, **more)

"""The fixture `kenzan_check`. Until a test asks for it, nothing else of Kenzan is imported."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("kenzan")
    group.addoption("--kenzan-budget", type=float, metavar="SECONDS", help="for each check")
    group.addoption("--kenzan-seed", type=int, metavar="N", help="for each check")


@pytest.fixture
def kenzan_check(request: pytest.FixtureRequest) -> Callable[..., Any]:
    """`kenzan.compare.check`, which fails the test unless the solver passes.

    Findings are kept in pytest's cache, and are the first puzzles of the test's next run.
    """
    from ..compare import check

    config = request.config
    defaults: dict[str, Any] = {"first": True}
    if cache := getattr(config, "cache", None):
        test = hashlib.sha256(request.node.nodeid.encode()).hexdigest()[:12]
        defaults["save"] = cache.mkdir("kenzan") / test
    chosen = {name: config.getoption(f"kenzan_{name}") for name in ("budget", "seed")}
    overrides = {name: value for name, value in chosen.items() if value is not None}

    def checked(kind: str, solver: Any = None, **options: Any) -> Any:
        __tracebackhide__ = True
        report = check(kind, solver, **(defaults | options | overrides))
        report.raise_for_faults()
        return report

    return checked

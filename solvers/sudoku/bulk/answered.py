"""What the fast path hands on. Importing this does not load Numba."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Records:
    """So many whole lines of JSON, each a complete and verified answer."""

    count: int
    text: memoryview

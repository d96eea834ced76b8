"""Picks the line that holds the cause of a crash out of a program's standard error."""

from __future__ import annotations

import re

_LONGEST = 200
# The last match of the first pattern that has one. Runtimes put the cause first, last or midway.
_CAUSES = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^(?:Exception in thread .*?|Caused by:) ([\w.$]+(?:Error|Exception)\b.*)",  # the JVM
        r"^thread .* (panicked at .*(?:\n(?!note:).+)?)",  # Rust
        r"^\s*what\(\):\s*(.+)",  # C++
        r"^((?:panic|fatal error): .+)",  # Go
        r"^(SUMMARY: \w+Sanitizer.+)",
        r"^(?:Uncaught |Unhandled exception\. )?([\w.]*(?:Error|Exception)\b(?: \[\w+\])?:.*)",
        r"^(.+\([\w:]*Error\))$",  # Ruby
        r"^(.+)\n\(Use `node ",  # what Node threw, if it was no Error
    )
]
_TRACE = re.compile(r"Traceback|^\s+at \S|panic|Sanitizer|what\(\)|Error\)$", re.MULTILINE)


def cause_in(stderr: str) -> str:
    matches = (found[-1] for pattern in _CAUSES if (found := pattern.findall(stderr)))
    lines = stderr.strip().splitlines() or [""]
    return " ".join(next(matches, lines[-1]).split())[:_LONGEST]


def has_stack_trace(stderr: str) -> bool:
    return bool(_TRACE.search(stderr))

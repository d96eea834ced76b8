"""Common slips in hand-written or pasted YAML, named better than the parser names them."""

from __future__ import annotations

import re

from ..errors import InputError, KeyPath, Place

_FENCE = "this line is a Markdown fence; remove the fences and any text outside them"
_ODD_SPACE = "YAML does not take a no-break space for a space; type an ordinary one"
_LAMBDA = "an expression with a lambda needs quotes around it, or YAML splits it at ': ' or ','"

_SPACES = "[\u00a0\u2007\u202f]"
_IN_A_LINE = (
    (re.compile(r" *(```|~~~)"), _FENCE),
    (re.compile(rf"[ -]*({_SPACES})"), _ODD_SPACE),
    (re.compile(rf"[^#:]+:({_SPACES})"), _ODD_SPACE),
    (re.compile(rf"[^#:]+?({_SPACES})(?::|$)"), _ODD_SPACE),
)
_CUT_LAMBDA = re.compile(r"[(=,:] *lambda\b[\w ,]{0,200}$")


def slip_at(text: str, name: str, row: int, column: int) -> InputError | None:
    """The slip, if any, that stopped the parser at this row and column, counted from 0."""
    line = "".join(text.split("\n")[row : row + 1])
    for pattern, cause in _IN_A_LINE:
        if found := pattern.match(line):
            return InputError(cause, place=Place(name, row + 1, found.start(1) + 1))
    if _CUT_LAMBDA.search(line[:column]):
        return InputError(_LAMBDA, place=Place(name, row + 1, column + 1))
    return None


def slip_in_scalar(text: str, path: KeyPath, *, is_key: bool) -> str | None:
    """The slip that made this unquoted text good YAML with another meaning, if any."""
    if "meta" in path:
        return None
    is_in_rules = "rules" in path or "define" in path
    if is_in_rules and text.count("(") > text.count(")") and _CUT_LAMBDA.search(text):
        return _LAMBDA
    is_a_name = not path or (path[-2:-1] == ("rules",) and not is_key)
    if is_a_name:
        return next((cause for pattern, cause in _IN_A_LINE if pattern.match(text)), None)
    return None

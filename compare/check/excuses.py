"""Says when a finding may be no fault, and which flag would settle that."""

from __future__ import annotations

from collections.abc import Collection

from ...solvers.outside.causes import has_stack_trace
from ...solvers.outside.conventions import Conventions
from ...solvers.outside.refusals import REFUSAL
from .charges import Charge
from .inputs import MEANINGS, RULED_OUT_BY, InputClass

_NO_SOLUTION = 'if this is how it says "no solution", add'
_SEVERAL = 'if this is how it says "several solutions", add'


def doubt(
    charge: Charge, input_class: InputClass, conventions: Conventions, excuses: Collection[str]
) -> str | None:
    """What to declare, if the solver may only be speaking in a way that Kenzan has not learnt."""
    claim, reply = charge.claim, charge.claim.reply
    is_unsolvable = input_class in ("legal", "illegal")
    if claim.trouble == "crash" and reply.is_deliberate:
        if is_unsolvable and not conventions.unsolvable_raises:
            return f"{_NO_SOLUTION} --unsolvable-raises {reply.raised[0]}"
        if input_class == "solvable" and "proper" in excuses and not conventions.several_raises:
            return f"{_SEVERAL} --several-raises {reply.raised[0]}"
    if claim.trouble == "crash" and reply.code and is_unsolvable:
        is_silent = not (conventions.unsolvable_exit or has_stack_trace(reply.printed))
        if is_silent or REFUSAL.search(claim.detail):
            return f"{_NO_SOLUTION} --unsolvable-exit {reply.code}"
    if claim.trouble != "unreadable":
        return None
    if is_unsolvable:
        return f"{_NO_SOLUTION} --unsolvable-text REGEX or --unsolvable-as"
    is_remark = not isinstance(claim.said, list | dict) and claim.said != ""
    if is_remark and not REFUSAL.search(str(claim.said)):
        return "if this is an answer, --call can turn it into the usual shape"
    return None


def hint(charge: Charge, input_class: InputClass, excuses: Collection[str]) -> str | None:
    """The assumption that would put the puzzle out of scope, if solvers often make it."""
    is_about_choice = charge.fault not in ("invalid", "false_unsolvable", "crash", "unreadable")
    is_usual = input_class != "solvable" or ("proper" in excuses and not is_about_choice)
    if input_class != "proper" and is_usual:
        name, lack = RULED_OUT_BY[input_class], f"is one {MEANINGS[input_class]}"
    elif "whole" in excuses:
        name, lack = "whole", "has weights that are not whole"
    elif "square" in excuses and not is_about_choice:
        name, lack = "square", "is not square"
    else:
        return None
    return f"this puzzle {lack}; if the solver need not handle that, add --assume {name}"

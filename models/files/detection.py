"""Decides, once, which format a file is in: each says how well the head fits, and the best wins."""

from __future__ import annotations

import re
import warnings
from dataclasses import replace

from ..errors import InputError, InputWarning
from .catalogue import NESTED, candidates
from .format import Format
from .sources import Fit, NotAPuzzle, Source
from .text import content

NO_FORMAT = "this is in no format that Kenzan can tell"

# How files open that would otherwise pass for a damaged file of some format here.
_NOT_READ = {
    "DIMACS CNF": r"(?m:^p\s+w?cnf\s+\d+\s+\d+)",
    "a DIMACS flow problem": r"(?m:^p\s+(max|min|asn)\s+\d+\s+\d+)",
    "GML": r"(?m:^\s*+graph\s*+\[\s*+\w+\s)",
    "a Pajek network": r"(?mi:^\*vertices\s+\d)",
    "TSPLIB": r"(?m:^(EDGE_WEIGHT_TYPE\s*:|NODE_COORD_SECTION))",
    "GEXF": r"<gexf\b",
    "a Netpbm picture": r"\AP[1-6]\s+\d+\s+\d+\s",
    "a pointer to a file in Git LFS": r"(?m:^oid sha256:)",
    "an SVG picture": r"\A\s*<(?s:.{0,500}?)svg\b",
    "a web page": r"(?i:\A\s*<(!doctype )?html\b)",
    "another program's XML": r"\A\s*<\?xml\b",
}


def choose(source: Source) -> tuple[Format, Fit]:
    open_ones = candidates(source.hints)
    if len(open_ones) == 1:
        [named] = open_ones
        return NESTED if NESTED.recognise(source) == Fit.MARKED else named, Fit.MARKED
    weighed: list[tuple[Format, Fit]] = []
    for each in open_ones:
        if (fit := each.recognise(source)) == Fit.MARKED:
            return each, fit
        weighed.append((each, fit))
    _refuse_other_programs(source)
    best = max(fit for _, fit in weighed)
    if not best and not any(map(content, source.head)):
        raise NotAPuzzle("holds no puzzle", place=source.place())
    if not best:
        raise NotAPuzzle(f"{NO_FORMAT}; --format names one", place=source.place(1))
    rivals = [each for each, fit in weighed if fit == best]
    faults = [_fault_in_trial(each, best, source) for each in rivals]
    left = [each for each, fault in zip(rivals, faults, strict=True) if not fault]
    if not left:
        raise next(filter(None, faults))
    if left[1:] and best == Fit.FITS:
        raise _ambiguous(left, source)
    return left[0], best


def as_nearest(error: InputError, nearest: Format) -> InputError:
    """The one message for a file that is a little like this format, and fails in it."""
    cause = f"{NO_FORMAT}. The nearest is --format {nearest.name}, but {error.cause}"
    return NotAPuzzle(cause, error.path, place=error.place)


def _refuse_other_programs(source: Source) -> None:
    text = "\n".join(line[:200] for line in source.sample)
    for name, opening in _NOT_READ.items():
        if re.search(opening, text):
            raise NotAPuzzle(f"this is {name}, which Kenzan does not read", place=source.place())


def _fault_in_trial(tried: Format, fit: Fit, source: Source) -> InputError | None:
    """A list may have bad puzzles. One that has little else is not a list of that sort."""
    if not tried.is_list or len(source.sample) < 2:
        return None
    errors: list[InputError] = []
    sound = 0
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        try:
            for entry in tried.read(replace(source, rest=iter(()))):
                if isinstance(entry, InputError):
                    errors.append(entry)
                else:
                    sound += 1
        except InputError:
            return None  # It ends the reading, so it is one message already.
    if len(errors) <= max(1, sound * (3 if fit == Fit.FITS else 1)):
        return None
    tally = f"{len(errors)} of the first {len(errors) + sound} entries fail"
    cause = f"{tally} in the nearest format; --format {tried.name} forces it"
    cause = f"{cause}. Here, {errors[0].cause}"
    cause = cause if fit == Fit.FITS else f"{NO_FORMAT}: {cause}"
    return (NotAPuzzle if fit == Fit.FAINT else InputError)(cause, place=errors[0].place)


def _ambiguous(fitting: list[Format], source: Source) -> InputError:
    is_of_one_kind = len({each.kind for each in fitting}) < len(fitting)
    what = " or ".join(f"{each.kind} {each.name}" for each in fitting)
    flags = (f"--format {f.name}" if is_of_one_kind else f"--kind {f.kind}" for f in fitting)
    return InputError(f"this could be {what}; say {' or '.join(flags)}", place=source.place())

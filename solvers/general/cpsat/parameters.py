"""Checks the user's settings of CP-SAT's own parameters, so that none can make an answer wrong."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from google.protobuf import text_format
from ortools.sat import sat_parameters_pb2

from ....models.errors import InputError, brief, unknown

_REFUSED = {
    r"num_(search_)?workers": "use the option workers",
    r"random_seed": "use --seed",
    r"enumerate_all_solutions|catch_sigint_signal": "Kenzan sets it",
    r"log_\w+|debug_\w+|\w+_proof": "it writes output of its own",
    r"use_exact_lp_reason|optimize_with_max_hs|instantiate_all_variables|subsolver_params"
    r"|disable_constraint_expansion|use_optional_variables": "it can make an answer wrong",
}
# These only choose what to try next, or when to stop, and so lose no solution of an enumeration.
_STEERING = re.compile(
    r"search_branching|preferred_variable_order|linearization_level|use_phase_saving|max_\w*time\w*"
    r"|\w*(restart|polarity|glucose|clause_cleanup|_activity_|random_branches|minimization)\w*"
)


def as_text_format(parameters: Mapping[str, object], other_options: Iterable[str] = ()) -> str:
    """The settings in protobuf's text format, or an `InputError` that names a bad one."""
    fields, lines = sat_parameters_pb2.SatParameters.DESCRIPTOR.fields_by_name, []
    for name, value in parameters.items():
        if name not in fields:
            raise InputError(unknown("option", name, [*other_options, *fields]))
        for pattern, why in _REFUSED.items():
            if re.fullmatch(pattern, name):
                raise InputError(f"{name} cannot be set: {why}")
        written = str(value)
        if choices := fields[name].enum_type:
            if (written := written.upper()) not in choices.values_by_name:
                raise InputError(unknown(name, value, map(str.lower, choices.values_by_name)))
        elif fields[name].type == fields[name].TYPE_STRING:
            written = f'"{written}"'
        try:
            if not re.fullmatch(r"[\w.+-]+", str(value)):
                raise text_format.ParseError
            text_format.Parse(f"{name}: {written}", sat_parameters_pb2.SatParameters())
        except text_format.ParseError:
            raise InputError(f"{name} cannot be {brief(value)}") from None
        lines.append(f"{name}: {written}")
    return "\n".join(lines)


def keeps_every_solution(parameters: Iterable[str]) -> bool:
    """Whether an enumeration that ends under these parameters is known to be complete."""
    return all(map(_STEERING.fullmatch, parameters))

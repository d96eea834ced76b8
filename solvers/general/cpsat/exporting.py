"""Writes a model as a CP-SAT `CpModelProto`, in protobuf's text format."""

from __future__ import annotations

from ....models.export.whole import WholeModel


def to_cpsat(whole: WholeModel) -> str:
    """The model as `cpsat` posts it for counting. Only the answer variables have names."""
    from .posting import Posted

    posted = Posted(whole.model, for_counting=True)
    posted.set_objective()
    for index in whole.model.answer:
        posted.cp.proto.variables[index].name = whole.model.names[index]
    header = ["# proto-message: operations_research.sat.CpModelProto", *whole.comments("#")]
    return "\n".join([*header, str(posted.cp.proto)])

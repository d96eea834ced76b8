"""Writes a model's clauses in DIMACS, with comments that say how to read a solution back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from ....models.core.model import Model
from ....models.errors import InputError
from ....models.export.whole import WholeModel, one_line
from ....models.problem import Unfinished
from ....models.verification import as_problem
from ...run import Run
from .encoding import Encoding
from .encoding.cnf import Cnf
from .encoding.integers import Unary

_KEY = (
    'A line "var NAME 3:17 4:-9" says that NAME is 3 where the literal 17 is true, and 4 where -9'
    ' is. A line "bits NAME 100 1 5 6" says that it is 100, plus 1 times the binary number that'
    " the Booleans 5 and 6 spell, lowest bit first."
)
_CLAUSES_A_BLOCK = 65_536


class Dimacs:
    """A model's whole formula, without the `excluded` solutions. Each clause also goes to `add`."""

    def __init__(
        self,
        whole: WholeModel,
        run: Run,
        *,
        excluded: Iterable[Sequence[int]] = (),
        add: Callable[[Sequence[int]], object] = lambda clause: None,
        keeps_counts: bool = False,
    ) -> None:
        blocks, lines = list[str](), list[str]()

        def record(clause: Sequence[int]) -> None:
            add(clause)
            lines.append("%d " * len(clause) % tuple(clause) + "0\n")
            if len(lines) == _CLAUSES_A_BLOCK:  # one long string takes far less memory
                blocks.append("".join(lines))
                lines.clear()

        self.cnf = Cnf(record, run.tick)
        encoding = Encoding(whole.model, self.cnf, run, keeps_counts)
        encoding.complete()
        noted = WholeModel(whole.model, (*whole.notes, _KEY))
        head = [f"{line}\n" for line in chain(noted.comments("c"), _key(encoding))]
        for values in excluded:
            encoding.forbid(values)
        self.text = [*head, f"p cnf {self.cnf.variables} {self.cnf.clauses}\n", *blocks, *lines]


def to_cnf(whole: WholeModel) -> str:
    """The model's formula, which has exactly as many solutions as the model has assignments."""
    if objective := whole.model.objective:
        note = (
            "A formula has no objective, so this one has the worse solutions too. The objective is"
            f" the variable {whole.model.names[objective.variable]}."
        )
        whole = WholeModel(whole.model, (*whole.notes, note))
    try:
        return "".join(Dimacs(whole, Run(as_problem(Model()), "all"), keeps_counts=True).text)
    except Unfinished as stop:
        raise InputError(f"the model cannot be written as clauses: {stop}") from None


def _key(encoding: Encoding) -> Iterator[str]:
    model = encoding.model
    objective = [model.objective.variable] if model.objective else []
    for variable in dict.fromkeys([*model.answer, *objective]):
        name, integer = one_line(model.names[variable]), encoding.integers[variable]
        if isinstance(integer, Unary):
            yield f"c var {name} " + " ".join(f"{v}:{each}" for v, each in integer.direct.items())
        else:
            numbers = (integer.values.start, integer.values.step, *integer.bits)
            yield f"c bits {name} " + " ".join(map(str, numbers))

"""The propagators, one a file. Each narrows domains through `literals` and `integers` alone."""

from .at_most import AtMost
from .bounds_element import BoundsElement
from .connectivity import Connectivity
from .diagram import Diagram
from .group_totals import GroupTotals
from .hall_intervals import HallIntervals
from .precedence import Precedence
from .reachability import Reachability
from .single_cycle import SingleCycle
from .sum_at_most import SumAtMost

PROPAGATORS = (
    AtMost,
    BoundsElement,
    Connectivity,
    Diagram,
    GroupTotals,
    HallIntervals,
    Precedence,
    Reachability,
    SingleCycle,
    SumAtMost,
)

"""A rule for this package's own kind, and one for a kind of Kenzan's."""

from kenzan.models import PackagedRule

ODD_CENTRE = PackagedRule(
    kind="magic",
    rule="square[len(square) // 2][len(square) // 2] % 2 == 1",
    meaning="The middle number is odd",
)
EVEN_PATH = PackagedRule(
    kind="maze",
    parameters=("least",),
    rule="length >= least and length % 2 == 0",
    meaning="The path has an even number of edges, and at least this many",
)

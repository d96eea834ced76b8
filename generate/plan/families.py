"""Plans that expose faults. Their parameters are drawn as a model's are."""

from ..declared.families import DrawnPuzzles


class DrawnPlans(DrawnPuzzles):
    screens = ("bfs", "cpsat")
    longest = 6
    unsuited = ("large",)  # they would make too many states


supplier = DrawnPlans

"""What a link shows its players: drawings, and the rules in words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

from ....rules import Rule
from ... import Sudoku
from ...rules.clues import Clue, clues
from ...rules.library import library
from ...rules.words import in_words
from .shapes import distance, is_line, is_one_piece, named_in, names, outside, spots

# The reader knows this line, and so that the rules under it are not among the constraints.
UNCHECKED = "These rules hold too, though the site does not check them:"

# The constraints of SudokuSolver's add-on for f-puzzles. Without it, and in SudokuPad, only a
# drawing shows. The add-on knows a drawing by the name, and puts its own in that one's place.
_LINES = {
    "renban": ("Renban", "#F067F0"),
    "whispers": ("German Whispers", "#67F067"),
    "entropicline": ("Entropic Line", "#FFCCAA"),
    "modularline": ("Modular Line", "#33BBBB"),
    "regionsumline": ("Region Sum Line", "#2ECBFF"),
    "zipperline": ("Zipper Line", "#CDB1EC"),
    "slowthermometer": ("Slow Thermometer", "#6495ED"),
}
_INDEXERS = {
    "rowindexer": ("Row Indexer", "#7CC77C"),
    "columnindexer": ("Column Indexer", "#C77C7C"),
}
_OUTSIDE = {"xsum": ("X Sum", "◯"), "skyscraper": ("Skyscraper", "▢")}
_OWN_COLOURS = {"Red": "#F28B82", "Gold": "#F2C94C", "Brown": "#B08968", "Olive": "#A3A847"}
_SIGNS = {(0, 1): ">", (0, -1): "<", (1, 0): "\N{LOGICAL OR}", (-1, 0): "\N{LOGICAL AND}"}

# How each constraint looks on the sites, and the rule whose meaning it has.
_LOOKS = {
    "antiknight": ("Anti-knight", "anti_knight"),
    "antiking": ("Anti-king", "anti_king"),
    "disjointgroups": ("Disjoint groups", "disjoint_groups"),
    "diagonal+": ("Marked diagonal", "distinct"),
    "diagonal-": ("Marked diagonal", "distinct"),
    "extraregion": ("Shaded region", "distinct"),
    "even": ("Grey square", "even"),
    "odd": ("Grey circle", "odd"),
    "thermometer": ("Grey thermometer, from the bulb", "thermo"),
    "palindrome": ("Grey line", "palindrome"),
    "arrow": ("Arrow, from the circle", "arrow"),
    "betweenline": ("Line between circles", "between"),
    "minimum": ("Cells with chevrons inwards", "minimum"),
    "maximum": ("Cells with chevrons outwards", "maximum"),
    "difference": ("White dot", "white_dot"),
    "ratio": ("Black dot", "black_dot"),
    "littlekillersum": ("Number with a diagonal arrow", "little_killer"),
    "sandwichsum": ("Number outside", "sandwich"),
    "xsum": ("Circled number outside", "x_sum"),
    "skyscraper": ("Boxed number outside", "skyscraper"),
    "quadruple": ("Circle on a corner", "quadruple"),
    "columnindexer": ("Red cell", "column_indexer"),
    "rowindexer": ("Green cell", "row_indexer"),
    "renban": ("Pink line", "renban"),
    "entropicline": ("Peach line", "entropic"),
    "modularline": ("Teal line", "modular"),
    "regionsumline": ("Blue line", "region_sum"),
    "zipperline": ("Lilac line", "zipper"),
    "slowthermometer": ("Blue thermometer, from the bulb", "slow_thermo"),
}
_SAID = {
    "killercage": "Cage: The digits differ, and sum to its number if it has one.",
    "xv": "The digits beside an X sum to 10, and those beside a V to 5.",
}
_NEGATIVES = {
    "xv": "Side-by-side cells with no X or V never sum to 5 or 10.",
    "ratio": "Side-by-side cells with no dot are never in a black dot's ratio.",
}


def opening(puzzle: Sudoku) -> str:
    return f"Put 1 to {puzzle.size} once in each row, column and outlined region."


def key_to(data: dict[str, Any], puzzle: Sudoku) -> list[str]:
    """The constraints in words. SudokuPad shows nothing else of a rule such as anti-knight."""
    lines = [opening(puzzle)]
    for key, (looks, rule) in _LOOKS.items():
        lines += [f"{looks}: {library()[rule].means}."] * bool(data.get(key))
    lines += [words for key, words in _SAID.items() if data.get(key)]
    lines += [words for key, words in _NEGATIVES.items() if key in (data.get("negative") or ())]
    if data.get("nonconsecutive"):
        lines.append("Side-by-side cells with no dot between them never differ by 1.")
    if any(dot.get("value") for key in ("difference", "ratio") for dot in data.get(key) or ()):
        lines.append("A number in a dot is the difference (white) or the ratio (black) instead.")
    if any(len(arrow.get("cells", ())) > 1 for arrow in data.get("arrow") or ()):
        lines.append("A pill is one number, read from the left or from the top.")
    usual_gap = (puzzle.size + 1) // 2
    gaps = [(w.get("value") or usual_gap, w.get("lines")) for w in data.get("whispers") or ()]
    for gap, along in gaps:
        is_alone = len({str(each) for each, _ in gaps}) == 1
        where = "" if is_alone else f" at {', '.join(names(named_in(along, puzzle.size))).lower()}"
        lines.append(f"Green line{where}: Neighbours differ by at least {gap}.")
    for index, square in enumerate(square for row in data["grid"] for square in row):
        if digits := square.get("givenPencilMarks"):
            row, column = divmod(index, puzzle.size)
            lines.append(f"r{row + 1}c{column + 1} is one of {', '.join(map(str, digits))}.")
    return list(dict.fromkeys(lines))


def spelt_out(puzzle: Sudoku, left: Sequence[Rule]) -> list[str]:
    """The cells of each clue that is carried, but whose drawing could be misread."""
    carried = [clue for clue in clues(puzzle) if clue.rule not in left]
    lines = [clue.arguments["line"] for clue in carried if "line" in clue.arguments]
    crowd = Counter(outside(spots(line, puzzle.size)) for line in lines)

    def is_unclear(clue: Clue) -> bool:
        name, at = clue.rule.name, spots(clue.arguments.get("cells", ()), puzzle.size)
        if "line" in clue.arguments:
            return crowd[outside(spots(clue.arguments["line"], puzzle.size))] > 1
        if name in ("cage", "distinct"):
            return not (is_one_piece(at) or (len(at) == puzzle.size and is_line(sorted(at))))
        is_drawn_as_line = clue.entry.revisits or name in ("thermo", "slow_thermo", "renban")
        return name == "clone" or (is_drawn_as_line and not is_line(at))

    return [f"The {in_words(clue, puzzle.size)}." for clue in carried if is_unclear(clue)]


def add_on_drawings(constraints: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, (name, colour) in _LINES.items():
        for item in constraints.get(key, ()):
            yield "line", _line(item["lines"][0], colour, name)
            if key == "slowthermometer":
                bulb = {"cells": item["lines"][0][:1], "width": 0.8, "height": 0.8}
                yield (
                    "circle",
                    bulb | {"baseC": f"{colour}60", "outlineC": colour} | _made_for(name),
                )
    for key, (name, colour) in _INDEXERS.items():
        for item in constraints.get(key, ()):
            yield "cage", {"cells": item["cells"], "outlineC": colour} | _made_for(name)
    for key, (name, frame) in _OUTSIDE.items():
        for item in constraints.get(key, ()):
            yield "text", _text([item["cell"]], frame, 1.2, name)
            yield "text", _text([item["cell"]], item["value"], 0.7, name)


class OwnRules:
    """The `drawings` and the `words` for the rules that no constraint carries."""

    def __init__(self, puzzle: Sudoku, left: Sequence[Rule]) -> None:
        self._size, self._outlines = puzzle.size, 0
        self._colours = defaultdict(cycle(_OWN_COLOURS).__next__)
        self._says = {layer.name: layer.says for layer in puzzle.layers if layer.says}
        self.drawings: list[tuple[str, dict[str, Any]]] = []
        built_in = {id(clue.rule): clue for clue in clues(puzzle)}
        self.words = [self._drawn(rule, built_in.get(id(rule))) for rule in left]
        for name, extent in puzzle.extents.items():
            self.words.append(f"Each value of {name} is from {extent.low} to {extent.high}.")
        own = [rule for rule in left if id(rule) not in built_in]
        if any(not rule.says and rule.name not in self._says for rule in own):
            self.words += [f"{head} means {body}" for head, body in puzzle.define.items()]
            self.words += [f"{name} is {value}" for name, value in puzzle.data.items()]
        self.words = [" ".join(each.split()) for each in self.words]

    def _drawn(self, rule: Rule, clue: Clue | None) -> str:
        """Draws the rule on the cells that it names, and gives its words."""
        at = named_in(rule.value, self._size)
        if clue:
            words = f"The {in_words(clue, self._size)}."
        elif rule.name in self._says:
            words = f"{rule}. {self._says[rule.name]}"
        else:
            words = rule.says or str(rule.value if rule.name == "require" else rule)
        if not at:
            return words
        if rule.name == "greater" and distance(*at) == 1:
            sign = _SIGNS[at[1][0] - at[0][0], at[1][1] - at[0][1]]
            self.drawings.append(("text", _text(names(at), sign, 0.7, "Kenzan")))
            return words
        if not clue and isinstance(rule.value, list) and is_line(at):
            hue = self._colours[rule.name]
            self.drawings.append(("line", _line(names(at), _OWN_COLOURS[hue], "Kenzan")))
            return f"{hue} line, {words}"
        self._outlines += 1
        label = f"#{self._outlines}"  # A bare number would be taken for a sum.
        outline = {"cells": names(dict.fromkeys(at)), "value": label, "unique": False}
        self.drawings.append(("cage", outline | {"outlineC": "#C0392B"} | _made_for("Kenzan")))
        return f"Red outline {label}: {words}"


def _made_for(constraint: str) -> dict[str, str]:
    return {"fontC": "#000000", "fromConstraint": constraint}


def _line(cells: list[str], colour: str, constraint: str) -> dict[str, Any]:
    return {"lines": [cells], "outlineC": colour, "width": 0.25, "fromConstraint": constraint}


def _text(cells: list[str], value: str, size: float, constraint: str) -> dict[str, Any]:
    return {"cells": cells, "value": value, "size": size} | _made_for(constraint)

"""Random tiny sliding puzzles, and a brute force that shares no code with Kenzan's solvers."""

import heapq
from collections import Counter
from itertools import groupby

from kenzan.models.sliding import Sliding

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
SHAPES = [(1, 2), (1, 4), (3, 1), (2, 2), (2, 2), (2, 3), (2, 3), (2, 3), (3, 2), (3, 2), (3, 3)]

# Each of the user's rules that `random_puzzle` writes, with its meaning in plain Python.
OWN_RULES = {
    "length >= 3": lambda length, moved: length >= 3,
    "length % 2 == 1": lambda length, moved: length % 2 == 1,
    "length != 2": lambda length, moved: length != 2,
    "moved(1) == 0": lambda length, moved: moved[1] == 0,
    "moved(1) >= 2": lambda length, moved: moved[1] >= 2,
    "moved(1) * 2 < length": lambda length, moved: moved[1] * 2 < length,
    "moved(1) == 1 or length > 3": lambda length, moved: moved[1] == 1 or length > 3,
}


def random_puzzle(rng):
    """A puzzle whose cheapest plans are short, or that has none. Every task is well posed."""
    height, width = rng.choice(SHAPES)
    tiles = list(range(1, height * width))
    if rng.random() < 0.25:
        tiles = [1] + [rng.randint(1, 3) for _ in tiles[1:]]
    goal = rng.choice(["standard", "standard", "blank_first", None])
    target = [0, *sorted(tiles)] if goal == "blank_first" else [*sorted(tiles), 0]
    if goal is None:
        rng.shuffle(target)

    rules = _random_rules(rng, tiles)
    settings = {name: value for rule in rules for name, value in _items(rule)}
    walk = [tuple(target)]
    for _ in range(rng.choice([0, 2, 3, 4, 5, 6, 7, 8])):
        options = [slide(walk[-1], height, width, letter, settings) for letter in STEPS]
        if onward := [after for after, _ in filter(None, options) if after not in walk]:
            walk.append(rng.choice(onward))
        if len(walk) > 4 and ("torus" in settings or "weights" in settings):
            break  # these widen the search
    board = walk[-1]
    scrambled = rng.random() < 0.2
    if scrambled:
        board = tuple(rng.sample(board, len(board)))
    if scrambled or "require" in settings or rng.random() < 0.2:
        rules.append(
            {"max_moves": rng.randint(0, 4) if "multi_tile" in settings else rng.randint(3, 7)}
        )
    rng.shuffle(rules)
    return Sliding(board=rows(board, width), goal=goal or rows(target, width), rules=rules)


def _random_rules(rng, tiles):
    rules = []
    if rng.random() < 0.25:
        rules.append("torus")
    elif rng.random() < 0.3:  # on a torus it would make the plans endless
        rules.append("multi_tile")
    if "multi_tile" not in rules and rng.random() < 0.3:
        rules.append({"weights": {rng.choice(tiles): rng.randint(1, 3) for _ in range(2)}})
    if rng.random() < 0.2:
        rules.append({"fixed": [rng.choice(tiles)]})
    if rng.random() < 0.25:
        rules.append({"require": rng.choice(list(OWN_RULES))})
    return rules


def _items(rule):
    return [(rule, True)] if isinstance(rule, str) else rule.items()


def rows(board, width):
    return [list(board[i : i + width]) for i in range(0, len(board), width)]


def slide(board, height, width, letter, settings):
    """The board after one step of the blank and the tile that moved, or None."""
    row, column = divmod(board.index(0), width)
    to_row, to_column = row + STEPS[letter][0], column + STEPS[letter][1]
    if "torus" in settings:
        to_row, to_column = to_row % height, to_column % width
    if to_row not in range(height) or to_column not in range(width):
        return None
    cells = list(board)
    tile = cells[to_row * width + to_column]
    if tile == 0 or tile in settings.get("fixed", ()):
        return None
    cells[row * width + column], cells[to_row * width + to_column] = tile, 0
    return tuple(cells), tile


def reachable(target, height, width, settings):
    """Every board that can be brought to `target`."""
    found, queue = {target}, [target]
    for board in queue:
        for after, _ in filter(None, (slide(board, height, width, s, settings) for s in STEPS)):
            if after not in found:
                found.add(after)
                queue.append(after)
    return found


def all_solutions(puzzle, longest_run=None):
    """Every cheapest plan with its cost, by trying all strings of letters, cheapest first.

    An unsolvable puzzle needs `max_moves`, and `multi_tile` on a torus needs a `longest_run`.
    """
    settings = {rule.name: True if rule.value is None else rule.value for rule in puzzle.rules}
    own_rules = [OWN_RULES[rule.value] for rule in puzzle.rules if rule.name == "require"]
    weights = {int(tile): weight for tile, weight in settings.get("weights", {}).items()}
    found = []
    queue = [(0, "", puzzle.start, ())]
    while queue and (not found or queue[0][0] <= found[0][1]):
        cost, letters, board, moved = heapq.heappop(queue)
        runs = [len(list(run)) for _, run in groupby(letters)]
        length = len(runs) if "multi_tile" in settings else len(letters)
        if length > settings.get("max_moves", length) or (longest_run and longest_run + 1 in runs):
            continue
        if board == puzzle.target:
            if all(rule(length, Counter(moved)) for rule in own_rules):
                found.append(({"moves": letters}, cost))
            continue
        for letter in STEPS:
            if step := slide(board, puzzle.height, puzzle.width, letter, settings):
                after, tile = step
                is_free = "multi_tile" in settings and letters.endswith(letter)
                price = 0 if is_free else weights.get(tile, 1)
                heapq.heappush(queue, (cost + price, letters + letter, after, (*moved, tile)))
    return found


def is_solution(puzzle, solution):
    """Whether a plan keeps every rule, be it the cheapest or not."""
    settings = {rule.name: True if rule.value is None else rule.value for rule in puzzle.rules}
    board, moved, letters = puzzle.start, Counter(), solution["moves"]
    for letter in letters:
        step = slide(board, puzzle.height, puzzle.width, letter, settings)
        if step is None or board == puzzle.target:
            return False
        board, tile = step
        moved[tile] += 1
    length = len(list(groupby(letters))) if "multi_tile" in settings else len(letters)
    return (
        board == puzzle.target
        and length <= settings.get("max_moves", length)
        and all(OWN_RULES[r.value](length, moved) for r in puzzle.rules if r.name == "require")
    )

"""The translator and the evaluator, each held to Python's own `eval`, and kept apart."""

import ast
import itertools
import random
import warnings
from fractions import Fraction

import pytest

from kenzan.models import InputError, Maze, Model, Sudoku, element, if_else, total, verify
from kenzan.models.core.checkpoints import watched
from kenzan.models.core.expressions import evaluate as value_under
from kenzan.models.errors import InputWarning
from kenzan.models.language.evaluate import evaluator, functions
from kenzan.models.language.parse.definitions import RESERVED, expression, read_definitions
from kenzan.models.language.translate import functions as translated_functions
from kenzan.models.language.translate import translator
from kenzan.models.language.translate.values import Breaks
from kenzan.models.problem import Unfinished
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

import support.sudoku
from support import ROOT
from support.models import CONDITIONS, NUMBERS, PYTHON, random_text

MORE_NUMBERS = [
    *("sum(i * a for i, a in enumerate(q, 1))", "sum(a - b for a, b in zip(q, q[::-1][:2]))"),
    *("sum(range(5, -2, -2), {n})", "len(2 * q + [{n}])", "sum(q[{v}:{v}])", "+{n}"),
    *("sum(c for a, (b, c) in enumerate(windows(q, 2)) if a < b)", "[[1, 2], [3, x]][{v}][{v}]"),
]


def by_python(code, names):
    try:
        return eval(code, PYTHON | names)
    except (ZeroDivisionError, IndexError, ValueError):
        return None


def by_translation(formula, variables):
    """A function from an assignment to the formula's value."""
    try:
        value, defined = translator.Translator(variables, {}).number(formula)
    except Breaks:
        return lambda row: None
    return lambda row: value_under(value, row) if value_under(defined, row) else None


def test_both_sides_give_pythons_value():
    model, rng, compared = Model(), random.Random(0), 0
    x, y, *q = (model.int_var(-2, 3) for _ in range(5))
    for _ in range(600):
        text = random_text(rng, NUMBERS + CONDITIONS + MORE_NUMBERS, rng.randint(0, 2))
        formula, code = expression(text), compile(text, "rule", "eval")
        translated = by_translation(formula, {"x": x, "y": y, "q": tuple(q)})
        for row in (rng.choices(range(-2, 4), k=5) for _ in range(10)):
            names = {"x": row[0], "y": row[1], "q": row[2:]}
            truth = by_python(code, names)
            assert evaluator.evaluate(formula, names | {"q": tuple(row[2:])}, {}) == truth, text
            assert translated(row) == truth, (text, row)
            compared += truth is not None
    assert compared > 4000


def test_both_sides_have_every_function():
    assert functions.FUNCTIONS.keys() == translated_functions.FUNCTIONS.keys() >= RESERVED


def test_the_evaluator_imports_nothing_that_gives_a_model_its_meaning():
    for side in ("parse", "evaluate"):
        for file in (ROOT / "models" / "language" / side).glob("*.py"):
            for node in ast.walk(ast.parse(file.read_text())):
                if isinstance(node, ast.ImportFrom) and node.level > 1:
                    assert node.module.startswith(("parse.", "errors", "core.checkpoints")), file


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *(("q[1][0]", 3), ("q[-1]", (3, 4)), ("X", 7), (["x", [5, "q[0][-1]"]], (7, (5, 2)))),
        *((text, text) for text in ("q[2]", "x[0]", "f", "blue", "q[", "q[0]1", "two words")),
    ],
)
@pytest.mark.parametrize("side", [evaluator, translator])
def test_arguments_stand_for_what_they_name(side, written, meant):
    assert side.argument(written, {"q": ((1, 2), (3, 4)), "x": 7, "f": abs}) == meant


@pytest.mark.parametrize(
    "text",
    [
        *("9**9**9", "2**200 * 2**200", "range(10**12)", "[0] * 10**12", "f40(1) == f40(2 - 1)"),
        *("windows(range(9999), 5000)", "[range(9999) for _ in range(9999)]", "f40(1) in [f40(1)]"),
    ],
)
def test_the_evaluator_keeps_the_limits(text):
    define = {"f0(x)": "[x, x]"} | {f"f{n + 1}(x)": f"f0(f{n}(x))" for n in range(40)}
    with pytest.raises(InputError, match=r"too large|expands to more than"):
        evaluator.evaluate(expression(text), {}, read_definitions(define, ()))


@pytest.mark.parametrize(
    "work",
    [
        lambda formula: evaluator.evaluate(formula, {}, {}),
        lambda formula: translator.Translator({}, {}).number(formula),
    ],
)
def test_a_time_limit_stops_a_long_rule(work):
    def out_of_time():
        raise Unfinished("out of time")

    finished = []
    formula = expression("sum(a * b for a in range(300) for b in range(300))")
    with pytest.raises(Unfinished):
        next(watched((finished.append(work(each)) for each in [formula]), out_of_time))
    assert not finished


def grid_model(rule):
    variables = {"q": {"min": 0, "max": 2, "shape": [2, 2]}}
    return puzzle_from({"kind": "model", "variables": variables, "rules": [{"require": rule}]})


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        ("all([a > 1 for a in r] for r in q)", 81),
        ("any((a > 1 for a in r) for r in q)", 81),
        ("all(q)", 81),
        ("not [a > 1 for a in q[0]]", 0),
        ("[a > 1 for a in q[0]] and q[1][0] == 1", 27),
        ("q[1][0] == (1 if [a > 1 for a in q[0]] else 5)", 27),
        ("all(r[0] == 1 for r in q if [a > 1 for a in r])", 9),
        ("all([a > 1 for a in r if a] for r in q)", 64),
    ],
)
def test_a_list_in_place_of_a_condition_gets_one_warning(rule, count):
    with pytest.warns(InputWarning, match=r"rules\[0\].*a list is always true") as caught:
        assert solve(grid_model(rule), "constraint", "count").count == count
    assert len(caught) == 1


@pytest.mark.parametrize(
    "rule", ["not [a for a in q[0] if a > 1]", "max(q[0]) if q[0] else 0", "all(q[0])"]
)
def test_asking_whether_a_list_is_empty_gets_no_warning(rule):
    with warnings.catch_warnings(action="error"):
        grid_model(rule)


PYTHON_RULES = [
    (lambda s: ~(total(s.row(1)[:2]) == 3), lambda g: sum(g[0][:2]) != 3),
    (lambda s: (s.r1c1 < 3).implies(5 - s.r2c2 == 1), lambda g: g[0][0] > 2 or g[1][1] == 4),
    (lambda s: 6 // (s.r1c1 - 1) > 2, lambda g: g[0][0] in (2, 3)),
    (
        lambda s: element([4, 3, 2], s.r1c1 - 1) == s.r1c2,
        lambda g: sum(g[0][:2]) == 5 > g[0][0] + 1,
    ),
    (
        lambda s: if_else(s.r1c1 < s.size, s.row(s.r1c1 + 1)[0], 2) == 2,
        lambda g: g[0][0] == 4 or g[g[0][0]][0] == 2,
    ),
]


@pytest.mark.parametrize(("rule", "keeps"), PYTHON_RULES)
def test_a_python_rule_is_checked_with_no_model(rule, keeps, monkeypatch):
    puzzle = Sudoku(size=4, rules=[rule])
    monkeypatch.delattr(Model, "add")
    for solution, _ in support.sudoku.all_solutions(Sudoku(size=4))[::5]:
        assert bool(verify(puzzle, solution)) == keeps(solution["grid"])


def test_decimal_costs_are_exact_on_both_sides():
    edges = [[1, 2, "A", 0.1], [2, 3, "A", 0.2], [1, 3, "A", 0.4]]
    rules = [{"require": "10 * cost == 3"}, lambda s: s.cost == Fraction(3, 10)]
    for rule, solver in itertools.product(rules, ["constraint", "exhaustive"]):
        result = solve(Maze(start=1, goal=3, edges=edges, rules=[rule]), solver, "all")
        assert [solution["edges"] for solution in result.solutions] == [[0, 1]]

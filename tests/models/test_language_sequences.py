"""Text, mappings, `None`, `sorted`, `reduce` and `accumulate`, held to Python's own."""

import functools
import itertools
import random

import pytest

from kenzan.models import InputError, Model, Sudoku, verify
from kenzan.models.core.expressions import evaluate as value_under
from kenzan.models.language.evaluate import evaluator
from kenzan.models.language.parse.definitions import expression
from kenzan.models.language.translate.translator import Translator
from kenzan.models.language.translate.values import Breaks
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

from support.models import PYTHON

FORMS = {
    "n": [
        *("x", "q[1]", "2", "len({l})", "sum({l})", "{l}[{i}]", "max({l}, default=7)"),
        *("reduce({f}, {l}, {i})", "reduce({f}, {l})", "({n} if {b} else {n})", "len({t})"),
        *("{{0: 5, 2: x, 'a': 1}}[{i}]", "{{'a': 1, 'b': x, 'ab': 3}}[{t}]"),
        "reduce(lambda s, a: (s[1], (s[0] + a) % 3), {l}, (0, x))[0]",
        "sum(a * b for a, b in zip({l}, {l}))",
        "sum(i * a for i, a in enumerate({l}, start=1))",
        "sum(b - 2 * a for a, b in windows({l}, 2))",
        "([None, 1, 2][{i}] or 4)",
        *("[None, 1, 2][x] + 1", "[None, q, (5, 6)][x][1]"),
    ],
    "i": ["x", "q[0]", "x + 1", "-x", "q[2] - x"],
    "f": [
        *("lambda s, a: (2 * s + a) % 3", "lambda s, a: max(s, a)", "max", "lambda s, a: s + a"),
        *("lambda s, a: s + (a == x)", "lambda s, a: q[s % 3]", "lambda s, a: (s + 4 // a) % 5"),
        *("lambda s, a: [1, 2, 0][(s + a) % 4]", "lambda s, a: s if a else 6 // x"),
    ],
    "l": [
        *("q", "q[::-1]", "[a for a in {l} if a > 0]", "[2 // a for a in q if a]", "q[:x]"),
        *("sorted({l})", "sorted({l}, reverse=True)", "sorted({l}, key=lambda a: a % 2)"),
        *("accumulate({l})", "accumulate({l}, {f})", "accumulate({l}, {f}, initial={i})"),
        *(
            "{l}[1:]",
            "{l}[:-1]",
            "{l}[-2:]",
            "{l}[1::2]",
            "({l} + [x])",
            "sorted([9 * x, 40, q[0]])",
        ),
    ],
    "t": [
        *("'abc'[x]", "('a' if {b} else 'ab')", "({t} + 'b')", "{t}[:1]", "['a', 'b', ''][q[0]]"),
        "reduce(lambda s, a: (s + 'ab'[a % 2])[-2:], {l}, '')",
        "sorted(['abc'[x], 'b', 'cab'[q[0]]])[1]",
    ],
    "b": [
        *("x > 0", "{n} == {n}", "(not {b})", "({b} or {b})", "({b} and {b})", "{l} == {l}"),
        *("{l} < {l}", "{l} >= {l}", "{t} == {t}", "{t} < {t}", "{t} in 'abd'", "{n} in {l}"),
        *("[None, 1, 'a'][x] is None", "distinct({l})", "distinct([{t}, {t}])", "x in {{1: 2}}"),
        *("any(c == 'b' for c in {t})", "({t}, {t}) in zip('ab', 'ba')", "all(a < 2 for a in {l})"),
        "reduce(lambda s, a: 'no' if s == 'no' or s == a else a, {l}, None) != 'no'",
    ],
}
ORACLE = PYTHON | {
    "reduce": functools.reduce,
    "accumulate": lambda *args, **named: list(itertools.accumulate(*args, **named)),
    "sorted": sorted,
    "zip": lambda *lists: list(zip(*lists, strict=False)),
    "enumerate": enumerate,
}
ROWS = list(itertools.product(range(-1, 3), *[range(3)] * 3))


def random_text(rng, sort, depth):
    class Parts(dict):
        def __missing__(self, key):
            return random_text(rng, key, depth - 1)

    return rng.choice(FORMS[sort][: None if depth > 0 else 1]).format_map(Parts())


def by_python(code, row):
    try:
        return eval(code, ORACLE | {"x": row[0], "q": list(row[1:])})
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None


def declared(rule, **keys):
    variables = {"x": {"min": -1, "max": 2}, "q": {"min": 0, "max": 2, "shape": [3]}}
    rules = [{"require": rule}] if isinstance(rule, str) else rule
    return puzzle_from({"kind": "model", "variables": variables, "rules": rules} | keys)


def test_both_sides_give_pythons_value():
    model, rng, compared = Model(), random.Random(0), 0
    x, q = model.int_var(-1, 2), tuple(model.int_var(0, 2) for _ in range(3))
    for _ in range(400):
        text = random_text(rng, rng.choice("nb"), rng.randint(1, 3))
        formula, code = expression(text), compile(text, "rule", "eval")
        try:
            value, defined = Translator({"x": x, "q": q}, {}).number(formula)
        except Breaks:
            value, defined = 0, False
        except InputError:
            continue
        for row in rng.sample(ROWS, 8):
            truth = by_python(code, row)
            assert evaluator.evaluate(formula, {"x": row[0], "q": row[1:]}, {}) == truth, text
            found = value_under(value, row) if value_under(defined, row) else None
            assert found == truth, (text, row)
            compared += truth is not None
    assert compared > 2400


@pytest.mark.parametrize("solver", ["cpsat", "constraint", "search"])
def test_solvers_count_what_python_counts(solver):
    rng, compared = random.Random(solver), 0
    for _ in range(25):
        text = rng.choice(["{} == 1", "not {} > 1"]).format(random_text(rng, "n", 2))
        try:
            puzzle = declared(text)
        except InputError:
            continue
        code = compile(text, "rule", "eval")
        truth = sum(bool(by_python(code, row)) for row in ROWS)
        assert solve(puzzle, solver, "count").count == truth, text
        compared += 1
    assert compared > 20


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("reduce(lambda s, a: 10 * s + a, row(1), 0) > 5", "more than 5,000 states"),
        ("len(reduce(lambda s, a: s + (a,), row(1), ())) > 5", "more than 5,000 states"),
        ("reduce(lambda s: s, row(1), 0)", "given 2 values, but takes 1"),
        ("reduce(row(1), max, 0)", "expected a list, not a function"),
        ("reduce(lambda s, a: s[2], row(1), (0, 0))", "index 2 is outside"),
        ("reduce(lambda s, a=1: s, row(1), 0)", "a lambda starts like"),
        ("sorted(row(1), up=1)", "cannot be named"),
        ("r1c1 is 1", "only None may follow"),
        ("r1c1 + None == 1", "not None"),
        ("{'a': 1}['b'] == r1c1", "no key 'b'"),
        ("row(1)[:2] == 'ab'", "not the text"),
    ],
)
def test_bad_rules_are_refused_with_their_place(text, cause):
    with pytest.raises(InputError, match=rf"rules\[0\].*{cause}"):
        Sudoku(size=9, rules=[{"require": text}])


def test_data_reaches_rules_definitions_and_the_objective_and_survives_a_file():
    data = {"price": {0: 5, 1: 1, 2: 3}, "pattern": [None, 2, None], "word": "aba"}
    define = {"fits(clues)": "all(c is None or c == a for c, a in zip(clues, q))"}
    rules = [{"fits": "pattern"}, {"require": "word[x] == 'b'"}]
    puzzle = declared(rules, data=data, define=define, minimize="sum(price[a] for a in q)")
    again = puzzle_from(puzzle.to_data())
    assert again.fingerprint() == puzzle.fingerprint()
    for each, solver in itertools.product((puzzle, again), ("cpsat", "exhaustive")):
        assert solve(each, solver).solutions == [{"values": {"x": 1, "q": [1, 2, 1]}}]
    assert not verify(puzzle, {"values": {"x": 1, "q": [1, 1, 1]}})
    assert "data" not in declared("x > 0").to_data()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *(({"x": 1}, "taken"), ({"sum": 1}, "taken"), ({"a b": 1}, "letters, digits")),
        *(({"a": [1, 0.5]}, r"a\[1\].*whole numbers"), ({"a": {1: 1, "1": 2}}, "comes twice")),
    ],
)
def test_bad_data_is_refused(data, cause):
    with pytest.raises(InputError, match=f"data.*{cause}"):
        declared("x > 0", data=data)

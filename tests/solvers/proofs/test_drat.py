"""The DRAT checker, against a naive reading of the format's definition and against brute force."""

import itertools
import random
from collections import Counter

import pytest

from kenzan.models import InputError
from kenzan.solvers import drat_fault
from kenzan.solvers.proofs.drat import checker, reading

SQUARE = [[1, 2], [1, -2], [-1, 2], [-1, -2]]


@pytest.fixture
def fault(tmp_path):
    def fault(formula, proof):
        """Each is a file's text, or else a list of clauses or of steps."""
        if not isinstance(formula, str):
            formula = f"p cnf 99 {len(formula)}\n{text(formula)}"
        (tmp_path / "f.cnf").write_text(formula)
        (tmp_path / "p.drat").write_text(proof if isinstance(proof, str) else text(proof))
        return drat_fault(tmp_path / "f.cnf", tmp_path / "p.drat")

    return fault


def text(lines):
    return "".join(" ".join(map(str, [*line, 0])) + "\n" for line in lines)


def propagated(clauses, true):
    """The literals that unit propagation makes true, or None at a conflict."""
    true, size = set(true), -1
    while size < (size := len(true)):
        for clause in clauses:
            if len(left := {each for each in clause if -each not in true}) <= 1:
                if not left:
                    return None
                true |= left
    return None if any(-each in true for each in true) else true


def justification(clauses, lemma):
    def is_implied(literals):
        return propagated(clauses, [-each for each in literals]) is None

    if is_implied(lemma):
        return "rup"
    resolvents = ([*lemma, *(set(c) - {-lemma[0]})] for c in clauses if -lemma[0] in c)
    return "rat" if lemma and all(map(is_implied, resolvents)) else None


def take(clauses, step):
    """A literal that has been derived stays, as a unit clause that nothing deletes."""
    clauses += [(each,) for each in propagated(clauses, []) if (each,) not in clauses]
    if step[:1] != ["d"]:
        clauses.append(step)
    elif same := [c for c in clauses if isinstance(c, list) and set(c) == set(step[1:])]:
        clauses.remove(same[0])


def naive_fault(formula, proof):
    clauses = list(formula)
    for number, step in enumerate(proof, 1):
        if propagated(clauses, []) is None:
            return None
        if step[:1] != ["d"] and not justification(clauses, step):
            return f"step {number} does not follow from the clauses before it"
        take(clauses, step)
    return None if propagated(clauses, []) is None else "the proof ends without a contradiction"


def random_clause(rng, size, variables):
    return [rng.randint(1, variables) * rng.choice([1, -1]) for _ in range(size)]


def random_proof(rng, formula, used):
    """Justified steps, found by trial. Variables 6 and 7 are new."""
    clauses, proof = list(formula), []
    for _ in range(60):
        if propagated(clauses, []) is None:
            break
        if rng.random() < 0.1:
            step, kind = ["d", *reversed(rng.choice(clauses))], "deletion"
        elif not (kind := justification(clauses, step := random_clause(rng, rng.randint(1, 3), 7))):
            continue
        used[kind] += 1
        take(clauses, step)
        proof.append(step)
    return proof


def mutated(rng, proof):
    place = rng.randint(0, len(proof))
    head, step, tail = proof[:place], proof[place : place + 1], proof[place + 1 :]
    changes = [
        [],
        [random_clause(rng, rng.randint(0, 2), 7), *step],
        [each[:-1] or each for each in step if each[0] != "d"],
        [each[::-1] for each in step if each[0] != "d"],
        [["d", *each] for each in head[-1:] if each[0] != "d"] + step,
    ]
    return head + rng.choice(changes) + tail


def is_satisfiable(formula):
    assignments = map(set, itertools.product(*[(v, -v) for v in range(1, 6)]))
    return any(all(true.intersection(clause) for clause in formula) for true in assignments)


def test_it_agrees_with_the_definition_on_random_and_mutated_proofs(fault):
    rng, seen = random.Random(0), Counter()
    for _ in range(120):
        formula = [random_clause(rng, rng.choice([2, 3, 3]), 5) for _ in range(rng.randint(8, 26))]
        proof = random_proof(rng, formula, seen)
        trials = [(formula, proof), (formula[2:], proof)]
        trials += [(formula, mutated(rng, proof)) for _ in range(4)]
        for clauses, steps in trials:
            found = fault(clauses, steps)
            assert found == naive_fault(clauses, steps), (clauses, steps)
            assert found or not is_satisfiable(clauses)
            seen[(found or "accepted")[:4]] += 1
    assert min(seen[each] for each in ("rup", "rat", "deletion", "acce", "step", "the ")) > 40, seen


@pytest.mark.parametrize(
    ("formula", "proof", "step"),
    [
        (SQUARE, [[1], []], None),
        (SQUARE, [[]], 1),
        (SQUARE, [["d", 2, 1], [1], []], 2),
        ([*SQUARE, [2, 1, 1]], [["d", 1, 2], [1], []], None),  # one copy is left
        (SQUARE, [["d", 1], ["d", 1, 2, 3], [1], []], None),  # neither is there
        (SQUARE, [[9, 1], [-9, 1], [1]], None),  # a new variable
        ([[1, 2], [-2, 3]], [[1, -3], [-1, 5], [-3, 4]], 2),
        ([[1]], [["d", 1], [-1], []], 2),  # a satisfiable formula, by way of a deleted unit
        ([[1], [-1, 2]], [["d", -1, 2], [-2], []], 2),
        ([[]], [], None),
    ],
)
def test_small_proofs(fault, formula, proof, step):
    found = fault(formula, proof)
    assert found is None if step is None else found.startswith(f"step {step} ")


def test_the_order_of_a_rat_step_matters(fault):
    assert fault([[-1, 2]], [[3, 1]]) == "the proof ends without a contradiction"
    assert fault([[-1, 2]], [[1, 3]]).startswith("step 1 ")


def test_comments_and_line_breaks_mean_nothing(fault, monkeypatch):
    monkeypatch.setattr(reading, "_BYTES_A_BLOCK", 1)
    formula = "c 1 0\r\n\r\np cnf 2 4\r\n1 2 0 1\r\nc -1 0\r\n-2 0\n -1\t2 0 -1 -2 0"
    assert fault(formula, "c d\n1\n0") is None
    assert fault(formula, "c 1 0\n")


@pytest.mark.parametrize(
    ("formula", "proof", "message"),
    [
        ("", "", "f.cnf: it does not start with `p cnf`"),
        ("1 0\n-1 0\n", "", "f.cnf: it does not start with `p cnf`"),
        ("p cnf 1 1\n1 0\n-1 0\n", "", "promises 1 clauses, but has 2"),
        ("p cnf 1 1\n2 0\n", "", "promises 1 variables, but uses 2"),
        ("p cnf 2 2\n1 0\n-1", "", "does not end with 0"),
        ("c\np cnf 1 1\n\nd 1 0\n", "", "f.cnf:4: 'd' is not a literal"),
        (SQUARE, "1 0\n1 x 0\n", "p.drat:2: 'x' is not a literal"),
        (SQUARE, "100000001 1 0\n", "p.drat:1: '100000001' is not a literal"),
        (SQUARE, "99999999999999999999 0\n", "is not a literal"),
        (SQUARE, "1 d 2 0\n", "a `d` inside a clause"),
        (SQUARE, "a\x02\x00", "it is binary"),
    ],
)
def test_a_malformed_file_is_refused(fault, formula, proof, message):
    with pytest.raises(InputError, match=message):
        fault(formula, proof)


def test_it_imports_no_solver_and_no_model():
    for module in (checker, reading):
        homes = {getattr(each, "__module__", "") or "" for each in vars(module).values()}
        ours = {home for home in homes if home.startswith("kenzan") and home != module.__name__}
        assert ours <= {"kenzan.solvers.compiled.jit", "kenzan.models.errors"}

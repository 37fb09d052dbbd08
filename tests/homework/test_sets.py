"""The six sets: what right, blank, mistaken and copied answers earn, and what students see."""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

import lsq_helpers as lsq
from lsq_helpers.classroom import checker
from tools.homework import sets
from tools.homework.trial import attempt

NAMES = [f"hw{number}" for number in range(1, 7)]
every_set = pytest.mark.parametrize("name", NAMES)


def script(name):
    return sets.SETS / f"{name}.py"


@cache
def cells(name, kind):
    return [cell for cell in sets.source(script(name)).cells if sets.kind(cell) == kind]


def answers(name):
    return {sets.question(cell): cell.source for cell in cells(name, "answer")}


def mistakes(name):
    """For each question, the edits that turn its answer into a typical wrong one."""
    return tomllib.loads((Path(__file__).parent / "mistakes" / f"{name}.toml").read_text("utf-8"))


def test_there_are_enough_questions():
    assert sum(len(answers(name)) for name in NAMES) >= 42
    assert sum(len(cells(name, "written")) for name in NAMES) >= 20


@every_set
def test_the_sets_own_answers_earn_every_mark(name):
    results = attempt(script(name))
    assert results.keys() == answers(name).keys()
    assert {question: result.clues for question, result in results.items() if result.clues} == {}
    assert all(result.earned == result.out_of == 5 for result in results.values())


@every_set
def test_the_untouched_release_earns_nothing(name):
    assert {result.earned for result in attempt(script(name), blank=True).values()} == {0}


@every_set
def test_each_question_has_typical_mistakes_that_earn_part(name):
    right, wrong = answers(name), mistakes(name)
    assert wrong.keys() == right.keys()
    for turn in range(max(map(len, wrong.values()))):
        made = {question: edits[turn] for question, edits in wrong.items() if turn < len(edits)}
        code = {q: right[q].replace(edit["right"], edit["wrong"]) for q, edit in made.items()}
        results = attempt(script(name), code)
        earned = {(q, edit["mistake"]): results[q].earned for q, edit in made.items()}
        assert {mistake: marks for mistake, marks in earned.items() if not 0 < marks < 5} == {}


@every_set
def test_copying_the_public_values_earns_only_the_public_mark(name):
    copying = """
import itertools
{} = lambda *arguments, turn=itertools.count(): examples[next(turn) % len(examples)][1]
"""
    code = {
        question: copying.format(re.match(r"def (\w+)", source)[1])
        for question, source in answers(name).items()
    }
    assert {result.earned for result in attempt(script(name), code).values()} == {1}


@pytest.mark.parametrize(
    ("name", "question", "shortcut"),
    [
        ("hw1", "q6", "separate = lambda A, b: np.linalg.solve(A.T @ A, A.T @ b)"),
        ("hw1", "q11", "ratings = lambda A, b: np.linalg.lstsq(A, b)[0]"),
        ("hw3", "q3", "least_residual = lambda A, b: np.linalg.norm(b - lsq.project(A, b))"),
        ("hw4", "q8", "lasso_apart = lambda X, y, lam: lsq.fit_lasso(X, y, lam).coef"),
        ("hw5", "q12", "from scipy.optimize import nnls\nnon_negative = lambda *a: nnls(*a)[0]"),
    ],
)
def test_calling_the_library_for_the_answer_earns_nothing(name, question, shortcut):
    result = attempt(script(name), {question: shortcut})[question]
    assert result.earned == 0 and all("without" in clue for clue in result.clues)


@every_set
def test_no_question_needs_another_to_be_answered(name):
    owners = {ast.parse(source).body[0].name: q for q, source in answers(name).items()}
    for cell in cells(name, "answer") + cells(name, "test"):
        used = {node.id for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Name)}
        assert {owners[function] for function in used & owners.keys()} <= {sets.question(cell)}


@every_set
def test_each_clue_is_given_for_its_own_mistake(name, monkeypatch):
    offered, given = set(), set()

    def try_the_mistakes(function, cases, mistakes, **options):
        for clue, mistake in mistakes.items():
            offered.add((function.__name__, clue))
            made = (checker.mistaken(mistake, *case) for case in cases)
            said = checker.verdict(lambda *_, made=made: next(made), cases, mistakes=mistakes)
            if clue in said:
                given.add((function.__name__, clue))

    monkeypatch.setattr(lsq, "require", try_the_mistakes)
    assert not any(result.clues for result in attempt(script(name)).values())
    assert offered and offered - given == set()


@every_set
def test_the_release_holds_no_answer_and_no_way_to_work_one_out(name):
    release = sets.release(sets.source(script(name)))
    code = "\n".join(cell.source for cell in release.cells if cell.cell_type == "code")
    assert not re.search(r"expected|default_rng|lstsq|pinv|lsq\.(?!require)", code)
    for source in answers(name).values():
        assert source.splitlines()[-2] not in code.splitlines()
    assert not any("Rubric" in cell.source for cell in release.cells)


@every_set
def test_headings_and_rubrics_add_up_to_the_marks(name):
    stated, counted = [], []
    for cell in sets.source(script(name)).cells:
        if heading := re.match(r"## (\d+)\. .*\b(\d+) marks\)", cell.source):
            question = f"q{heading[1]}"
            stated.append(int(heading[2]))
            counted.append(0)
        elif marks := sets.points(cell):
            assert sets.question(cell) == question
            counted[-1] += marks
    assert stated == counted
    for cell in cells(name, "written"):
        rubric = cell.source.partition("**Rubric.**")[2]
        assert sum(map(int, re.findall(r"^- (\d) mark", rubric, re.MULTILINE))) == sets.points(cell)


def test_the_projects_model_answers_hold_what_its_functions_give():
    names = {}
    for cell in sets.source(script("hw6")).cells:
        if cell.cell_type == "code" and sets.kind(cell) != "test":
            exec(cell.source, names)
    series = names["anomalies"](names["temperatures"], 33)

    def error(series, lags, ahead, month, lam):
        X, y = names["lagged"](series, lags, ahead)
        return names["forecast_error"](X, y, ahead, month - lags + 1, lam)

    def row(label, values):
        return " | ".join([f"| {label}", *(f"{value:.2f}" for value in values)])

    choice, report = (" ".join(cell.source.split()) for cell in cells("hw6", "written")[-2:])
    for lags in (1, 2, 12, 60):
        assert row(lags, [error(series[:540], lags, 3, 396, lam) for lam in (0, 0.1, 1)]) in choice
    for ahead in (1, 3, 6, 12):
        baselines = names["baselines"](series, ahead, 540 + ahead)
        assert row(ahead, [error(series, 2, ahead, 540, 0), *baselines]) in report

    X, y = names["lagged"](series[:540], 60, 3)
    lasso = lsq.fit_lasso(X[:335], y[:335], 0.1)
    assert f"The lasso scores {((lasso.predict(X[337:]) - y[337:]) ** 2).mean():.2f}." in choice
    assert f"newest {lasso.coef[0]:.2f}, and sets {(lasso.coef == 0).sum()} of" in choice

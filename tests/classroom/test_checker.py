import numpy as np
import pytest

import lsq_helpers as lsq

CASES = [((np.array([1.0, 2, 4]),), [1, 4, 16]), ((np.array([3.0, 5]),), [9, 25])]


@pytest.mark.parametrize(
    ("attempt", "verdict"),
    [
        (lambda v: v**2, "right on all 2 cases"),
        (lambda v: list(v**2), "right on all 2 cases"),
        (lambda v: ..., "not tried yet"),
        (lambda v: None, "`return` missing"),
        (lambda v: -(v**2), "sign is reversed"),
        (lambda v: v[::-1] ** 2, "reversed order"),
        (lambda v: v**2 / 2, "0.5 times the answer"),
        (lambda v: v**2 + 3, "off by the same amount, 3"),
        (lambda v: v[:, None] ** 2, "shape (3, 1), where an array of shape (3,)"),
        (lambda v: v @ v, "a single number"),
        (lambda v: v * np.nan, "NaN"),
        (lambda v: "squares", "It returned 'squares'"),
        (lambda v: v[7], "It raised IndexError"),
        (lambda v: v**3, "Entry [2] is furthest off: 64 for 16"),
        (lambda v: [1, 4, 16], "Case 2 of 2"),
    ],
)
def test_the_verdict_names_what_is_off(attempt, verdict, capsys):
    lsq.check(attempt, CASES)
    assert verdict in capsys.readouterr().out


def test_a_function_that_changes_its_argument_cannot_spoil_the_cases(capsys):
    def in_place(v):
        v **= 2
        return v

    lsq.check(in_place, CASES)
    lsq.check(in_place, CASES)
    assert capsys.readouterr().out.count("✓") == 2


def test_several_values_are_checked_one_by_one(capsys):
    lsq.check(lambda a: (a, a), [((2,), (2, -2))])
    assert "In returned value 2: The sign is reversed" in capsys.readouterr().out


def test_a_small_answer_is_not_matched_by_zero(capsys):
    lsq.check(lambda: 0.0, [((), 1e-8)])
    assert capsys.readouterr().out.startswith("✗")


@pytest.mark.parametrize(
    ("found", "expected", "verdict"),
    [
        (12, 3, "4 times the answer"),
        (1.5, 3, "0.5 times the answer"),
        (5, 3, "The value differs."),
        ((2, 1), (1, 2), "reversed order"),
        ([-0.0, 1], [5, 2], "yours:    [0, 1]"),
    ],
)
def test_a_verdict_gives_no_false_lead(found, expected, verdict, capsys):
    lsq.check(lambda batches: found, [(([(np.eye(2), np.ones(2))],), expected)])
    printed = capsys.readouterr().out
    assert verdict in printed and "(<a list of 1>)\n" in printed

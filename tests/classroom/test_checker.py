import functools
import itertools
import sys
import tracemalloc

import numpy as np
import pytest

import lsq_helpers as lsq

CASES = [((np.array([1.0, 2, 4]),), [1, 4, 16]), ((np.array([3.0, 5]),), [9, 25])]


@pytest.mark.parametrize(
    ("attempt", "verdict"),
    [
        (lambda v: v**2, "right on all 2 cases"),
        (lambda v: list(v**2), "right on all 2 cases"),
        (lambda v: (x * x for x in v), "right on all 2 cases"),
        (functools.partial(np.power, np.array([1.0, 2, 4])), "Case 1 of 2: power("),
        (functools.partial(lambda p, v: v**p, 2), "right on all 2 cases"),
        (lambda v: itertools.count(), "where an array of shape (3,) is needed"),
        (lambda v: ..., "not tried yet"),
        (lambda v: (v, ...), "not finished yet"),
        (lambda v: sys.exit(), "asked Python to exit"),
        (lambda v: [1, [4], None], "It returned [1, [4], None]"),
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


def test_a_function_that_changes_its_argument_is_told_so_and_cannot_spoil_the_cases(capsys):
    def in_place(v):
        v **= 2
        return v

    lsq.check(in_place, CASES)
    assert "changes its argument number 1" in capsys.readouterr().out
    lsq.check(lambda rows: rows.pop(), [(([1, 2],), 2)])
    assert "changes its argument number 1" in capsys.readouterr().out
    lsq.check(lambda v: v**2, CASES)
    assert capsys.readouterr().out.startswith("✓")


def test_whole_numbers_in_a_case_are_not_the_learners_fault(capsys):
    def centred(x):
        x = x.copy()
        x -= x.mean()
        return x

    lsq.check(centred, [((np.array([1, 2]),), [-0.5, 0.5])])
    assert capsys.readouterr().out.startswith("✓")


def test_tensors_with_gradients_are_judged_on_their_values(capsys):
    import torch

    w = 2 * torch.tensor([1.0, 2.0], requires_grad=True)
    lsq.check(lambda: (w[0], w[1]), [((), [2, 4]), ((), (2, 4)), ((), np.array([2.0, 4]))])
    assert capsys.readouterr().out.startswith("✓")


def test_a_listed_mistake_is_named_and_another_is_not(capsys):
    cases = [((np.array([3.0, 4, 12]),), 13), ((np.array([0.6, 0.8]),), 1)]
    mistakes = {"Take the square root.": lambda right, v: right**2, "Add.": lambda _, v: v[0]}
    lsq.check(lambda v: v @ v, cases, mistakes=mistakes)
    assert "Take the square root.\n  yours:    169" in capsys.readouterr().out
    lsq.check(lambda v: v.sum(), cases, mistakes=mistakes)
    assert "The value differs." in capsys.readouterr().out


def test_a_pass_says_which_rule_was_not_checked(capsys):
    lsq.check(lambda v: v**2, CASES, rule="Use no loop.")
    assert "Only the values were checked, and not this rule: Use no" in capsys.readouterr().out


@pytest.mark.parametrize("huge", [np.empty((8000, 8000)), range(10**10), (np.empty(10**8), 1)])
def test_a_huge_result_is_not_copied(huge, capsys):
    tracemalloc.start()
    lsq.check(lambda v: huge, CASES)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "where an array of shape (3,) is needed" in capsys.readouterr().out
    assert peak < 1e6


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

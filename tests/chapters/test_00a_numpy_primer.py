import re

import numpy as np
import pytest

from tests.harness import run_chapter

EQUIVALENT = {"nearest": ["squared = np.mean((X - point) ** 2, axis=1)"]}
GIVEN = {
    "np": np,
    "u": np.array([1, 2]),
    "v": np.array([3, 4]),
    "r": np.array([-3, 1, 2, 6]),
    "X": np.random.default_rng(0).normal(size=(100, 3)),
    "x": np.arange(50),
}


def test_the_option_marked_right_is_what_numpy_gives():
    tried = 0
    for cell in run_chapter("00a").cells:
        asked = re.search(r"[Ww]hat is (the shape of )?`([^`]+)`\?", " ".join(cell.source.split()))
        options = re.findall(r"<summary><code>(.*)</code></summary>\s+([✓✗])", cell.source)
        if asked and options:
            value = eval(asked[2], dict(GIVEN))
            answer = str(value.shape if asked[1] else value.tolist())
            assert [text for text, mark in options if mark == "✓"] == [answer]
            tried += 1
    assert tried == 6


def test_the_claims_about_broadcasting():
    X, c = GIVEN["X"], np.arange(100)
    assert X * c[:, None] == pytest.approx(np.diag(c) @ X)
    assert (c - c[:, None]).shape == (100, 100)
    with pytest.raises(ValueError, match="broadcast"):
        X * c

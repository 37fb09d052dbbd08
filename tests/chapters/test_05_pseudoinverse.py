import numpy as np
import pytest
from numpy.testing import assert_allclose

from lsq_helpers.figures import pseudoinverse as figures
from lsq_helpers.figures.drawing import CIRCLE
from tests.harness import drawn, run_chapter, scene_of, scenes, sweep


def test_solution_line_holds_every_solution_and_stars_the_shortest():
    (scene,) = scenes("05", "solution_line")
    for given in sweep(scene):
        (x,), mean = drawn(scene, "x"), (3 + given["second"]) / 2
        if abs(given["x"] @ [1, 2] - mean) > 0.6:
            assert_allclose(x, given["x"])
        assert np.linalg.norm(x - given["x"]) < 0.25
        assert_allclose(drawn(scene, "solutions") @ [1, 2], mean, atol=1e-12)
        assert_allclose(drawn(scene, "shortest"), [[mean / 5, 2 * mean / 5]])
        assert_allclose(np.linalg.norm(drawn(scene, "circle"), axis=1), np.hypot(*x))
        assert_allclose(drawn(scene, "residual"), [[x[0] + 2 * x[1]] * 2, [3, given["second"]]])
        for name, place in zip(["Ax", "b"], drawn(scene, "residual"), strict=True):
            assert_allclose(drawn(scene, name), [place])


@pytest.mark.parametrize(
    ("x", "verdict"),
    [
        ((1.05, 1.95), "the shortest solution"),
        ((5, 0), "a least-squares solution"),
        ((1, 1), "not a solution"),
        ((-4, -4), "off the picture"),
    ],
)
def test_solution_line_says_where_x_was_dragged_to(x, verdict):
    (scene,) = scenes("05", "solution_line")
    assert scene.frame(None, scene.handles["x"].positions(x).tolist())["readout"].endswith(verdict)


@pytest.mark.parametrize("wobble", [-0.1, 0, 0.1])
def test_solution_line_keeps_ax_still_while_a_hand_follows_the_line(wobble):
    (scene,) = scenes("05", "solution_line")
    for x1 in np.linspace(-2.5, 5.5, 41):
        scene.frame(None, scene.handles["x"].positions((x1, (5 - x1) / 2 + wobble)).tolist())
        assert_allclose(drawn(scene, "Ax"), [[5, 5]])


def test_solution_line_lets_x_reach_the_star_at_every_weighing():
    (scene,) = scenes("05", "solution_line")
    for index, second in enumerate(scene.selections["second"].values):
        star = scene.handles["x"].positions(np.array([1, 2]) * (3 + second) / 10)
        assert scene.frame([index], star.tolist())["readout"].endswith("the shortest solution")


def test_solution_line_stops_where_the_equations_agree():
    (scene,) = scenes("05", "solution_line")
    slider = scene.selections["second"]
    assert [slider.values[index] for index in slider.special] == [3]


def test_svd_steps_turn_then_stretch_then_turn():
    (scene,) = scenes("05", "svd_steps")
    V, U = np.array([[0.6, -0.8], [0.8, 0.6]]), np.array([[0.8, -0.6], [0.6, 0.8]])
    assert_allclose(U * [2, 0.5] @ V.T, run_chapter("05").names["M"])
    for given in sweep(scene):
        step, stretches = given["step"], np.array([2, given["smaller"]])
        tips = np.column_stack([drawn(scene, f"after {name}")[1] for name in ("first", "second")])
        lengths = 1 + np.clip(step - 1, 0, 1) * (stretches - 1)
        assert_allclose(tips.T @ tips, np.diag(lengths**2), atol=1e-12)
        assert_allclose(drawn(scene, "after")[: len(CIRCLE)], CIRCLE @ V @ tips.T, atol=1e-12)
        whole = {0: V, 1: np.eye(2), 2: np.diag(stretches), 3: U * stretches}
        if step in whole:
            assert_allclose(tips, whole[step], atol=1e-12)


@pytest.mark.parametrize(
    "A", [[[0, 1], [1, 0]], [[1, 2], [1, 2]], [[-1, 2], [3, 1]], [[-3, 0], [0, -1]], np.eye(2)]
)
def test_svd_steps_end_at_the_matrix(A):
    scene = scene_of(figures.svd_steps, A)
    expected = drawn(scene, "before letter") @ np.transpose(A)
    assert_allclose(drawn(scene, "after letter"), expected, atol=1e-12)


def test_deblurring_draws_numpys_truncated_solution():
    (scene,), names = scenes("05", "deblurring"), run_chapter("05").names
    blur = names["blur"]
    sigma = np.r_[np.linalg.eigvalsh(blur)[::-1], 1e-12]  # the blur is positive definite
    for given in sweep(scene):
        k, b = given["k"], blur @ names["signal"] + given["level"] * names["noise"]
        x = np.linalg.lstsq(blur, b, rcond=np.sqrt(sigma[k - 1] * sigma[k]) / sigma[0])[0]
        assert_allclose(drawn(scene, "measured")[:, 1], b)
        shown = drawn(scene, "recovered")[:, 1]
        assert_allclose(shown.clip(-2, 2), x.clip(-2, 2), atol=1e-6 * abs(x).max())
        assert np.linalg.norm(drawn(scene, "shares")[:, 1]) == pytest.approx(np.linalg.norm(b))
        assert_allclose(drawn(scene, "cut")[:, 0], k + 0.5)


def test_deblurring_is_best_where_the_chapter_says_and_later_with_less_noise():
    (scene,), signal = scenes("05", "deblurring"), run_chapter("05").names["signal"]

    def best(level):
        def error(k):
            scene.update(k, level)
            return np.linalg.norm(drawn(scene, "recovered")[:, 1] - signal)

        return min(range(1, 61), key=error)

    assert best(1e-1) < best(1e-3) == 31 < best(1e-5) < best(0)


def test_ridge_limit_solves_the_shifted_equations_and_nears_the_shortest_solution():
    (scene,), names = scenes("05", "ridge_limit"), run_chapter("05").names
    A, b = names["groups"], names["values"]
    for given in sweep(scene):
        operator = np.linalg.solve(A.T @ A + given["c"] * np.eye(3), A.T)
        assert_allclose(drawn(scene, "x")[:, 1], operator @ b, atol=1e-9)
        gains = np.sort(drawn(scene, "gains")[:, 1])[::-1]
        assert_allclose(gains, np.linalg.svdvals(operator), atol=1e-9)
    scene.frame([0])
    assert_allclose(drawn(scene, "x")[:, 1], np.array([700, -115, 1295]) / 459, atol=1e-3)


@pytest.mark.parametrize(
    ("figure", "arguments", "cause"),
    [
        (figures.solution_line, (np.eye(2), [1, 2], (0, 0)), "rank 1"),
        (figures.svd_steps, (np.eye(3),), "2×2"),
        (figures.deblurring, (np.eye(3), [1, 2], [1, 1, 1], 0.1), "per column"),
        (figures.deblurring, (np.eye(2), [0, 0], [1, 1], 0.1), "zero"),
        (figures.ridge_limit, (np.zeros((2, 2)), [1, 2]), "zero"),
    ],
)
def test_a_matrix_that_cannot_be_drawn_is_refused(figure, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        scene_of(figure, *arguments)


def test_the_first_deblurring_case_allows_a_little_more_than_the_noise():
    assert 0.007 < np.linalg.norm(0.001 * run_chapter("05").names["noise"]) < 0.009


def test_what_the_questions_say():
    names = run_chapter("05").names
    first, second = np.degrees(np.arctan2(*names["M"][::-1]))
    assert round(second - first) == 29
    assert_allclose(names["A"] @ [[1, 5, 5 / 3, 3], [2, 0, 5 / 3, 1]], 5)
    assert_allclose(np.linalg.svdvals(np.diag([2, -3])), [3, 2])
    assert_allclose(np.linalg.pinv(np.diag([4, 0.01, 0])), np.diag([0.25, 100, 0]))
    blur, signal = names["blur"], names["signal"]
    assert np.linalg.svdvals(blur)[-1] < 1e-7
    assert np.linalg.matrix_rank(blur) == 60
    error = np.linalg.solve(blur, names["measured"]) - signal
    assert round(np.linalg.norm(error) / np.linalg.norm(signal), -3) == 29_000


def test_the_pencil_exercises():
    inverse = np.linalg.pinv([[0, -3, 0], [2, 0, 0]])
    assert_allclose(inverse, [[0, 1 / 2], [-1 / 3, 0], [0, 0]], atol=1e-15)
    assert_allclose(inverse @ [6, 4], [2, -2, 0], atol=1e-15)
    assert_allclose(np.linalg.pinv([[1], [1]]) @ np.linalg.pinv([[1, 0]]), 1 / 2)


def test_solution_line_lets_the_arrow_keys_leave_the_line():
    (scene,) = scenes("05", "solution_line")
    handle = scene.handles["x"]
    for arrow in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        (ring,) = handle.positions([1, 2])
        for _ in range(5):
            frame = scene.frame(None, [ring + np.multiply(arrow, handle.describe()[0]["stride"])])
            (ring,) = frame["points"]
        assert frame["readout"].endswith("not a solution")

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import solve_triangular

import lsq_helpers as lsq
from lsq_helpers.factorisations import modified_gram_schmidt
from lsq_helpers.figures import conditioning_and_qr as figures
from tests.harness import artist, drawn, run_chapter, scene_of, scenes, sweep


def test_parallel_columns_build_b_and_map_its_doubt():
    (scene,) = scenes("04", "parallel_columns")
    for given in sweep(scene):
        A, (x,), b = drawn(scene, "columns")[[1, 6]].T, drawn(scene, "x"), given["b"]
        cosine = np.cos(np.radians(given["angle"]))
        assert_allclose(A.T @ A, [[1, cosine], [cosine, 1]], atol=1e-14)
        assert_allclose(A @ x, b, atol=1e-12)
        assert_allclose(drawn(scene, "route"), [(0, 0), b - x[1] * A[:, 1], b], atol=1e-12)
        doubt = drawn(scene, "x doubt")
        assert_allclose(np.linalg.norm(doubt @ A.T - b, axis=1), 0.1)
        assert_allclose(np.linalg.norm(drawn(scene, "b doubt") - b, axis=1), 0.1)
        readout = scene.update(**given)
        assert readout.startswith(f"κ = {np.linalg.cond(A):.1f} ")
        worst = np.linalg.norm(doubt - x, axis=1).max()
        assert readout.endswith(f" {worst:.2f}, or {worst / np.linalg.norm(x):.0%} of its length")
        inside = artist(scene, "x").axes.viewLim.contains(*x)
        assert ("off the picture" in readout) != inside


def test_parallel_columns_gives_no_percentage_of_a_zero_solution():
    (scene,) = scenes("04", "parallel_columns")
    assert scene.update(angle=90, b=np.zeros(2)).endswith("uncertain by 0.10")


@pytest.mark.parametrize(("b", "doubt"), [((1, 2, 3), 0.1), ((2, 0), -0.1)])
def test_parallel_columns_refuse_what_they_cannot_draw(b, doubt):
    with pytest.raises(ValueError, match="two entries"):
        scene_of(figures.parallel_columns, b, doubt)


def test_correct_digits_are_those_of_a_real_solve():
    names = run_chapter("04").names
    for scene, methods in zip(scenes("04", "correct_digits"), ["methods", "pair"], strict=True):
        for given in sweep(scene):
            A, b, x = names["problem"](10 ** given["power"], given.get("residual", 0))
            for name, method in names[methods].items():
                try:
                    expected = max(0, names["digits"](method(A, b), x))
                except np.linalg.LinAlgError:
                    expected = 0
                kappas, digits = drawn(scene, name).T
                assert drawn(scene, f"{name} bar")[1, 0] == digits[round(2 * given["power"])]
                assert digits[round(2 * given["power"])] == pytest.approx(expected, abs=1e-6)
                assert_allclose(drawn(scene, "cursor")[:, 0], kappas[round(2 * given["power"])])


def test_correct_digits_fall_as_the_chapter_says():
    plain, with_residual = scenes("04", "correct_digits")

    def loss_per_decade(scene, name):
        kappas, digits = drawn(scene, name)[2:15].T
        return -np.polyfit(np.log10(kappas), digits, 1)[0]

    plain.update(8)
    assert drawn(plain, "normal equations bar")[1, 0] == 0
    assert loss_per_decade(plain, "normal equations") == pytest.approx(2, abs=0.35)
    for name in ("QR", "SVD"):
        assert drawn(plain, f"{name} bar")[1, 0] > 7.5
        assert loss_per_decade(plain, name) == pytest.approx(1, abs=0.35)
    with_residual.update(5, 1)
    assert loss_per_decade(with_residual, "QR") == pytest.approx(2, abs=0.35)


def test_correct_digits_tell_a_refusal_from_a_wrong_answer():
    def refuse(A, b):
        raise np.linalg.LinAlgError

    methods = {"right": lambda A, b: b, "close": lambda A, b: 1.001 * b}
    methods |= {"wrong": lambda A, b: -b, "none": refuse}
    scene = scene_of(figures.correct_digits, lambda *_: (np.eye(2), *np.ones((2, 2))), methods)
    labels = [text.get_text() for text in scene.moving if hasattr(text, "get_text")]
    assert labels == ["16.0", "3.0", "0.0", "refuses"]


def matrix_shown(scene, shape):
    texts = [artist(scene, f"entry {i} {j}").get_text() for i, j in np.ndindex(shape)]
    return np.reshape([float(text.replace("−", "-")) for text in texts], shape)


@pytest.mark.parametrize("sign", [1, -1])
def test_reflections_mirror_each_column_onto_its_axis_and_end_at_lapacks_r(sign):
    A = sign * run_chapter("04").names["A_small"]
    scene, R = scene_of(figures.reflections, A), np.linalg.qr(A, mode="complete").R
    for given in sweep(scene):
        step, shown = given["step"], matrix_shown(scene, A.shape)
        k = max(0, int(np.ceil(step)) - 1)
        (_, start, end), along = drawn(scene, "path"), drawn(scene, "mirror")[1]
        assert_allclose(2 * along * (along @ start) / (along @ along) - start, end, atol=1e-12)
        assert_allclose(end, [R[k, k], 0], atol=1e-12)
        tip = drawn(scene, "column")[1]
        assert_allclose(tip, start + (step - k) * (end - start), atol=1e-12)
        assert_allclose(tip, [shown[k, k], np.linalg.norm(shown[k + 1 :, k])], atol=0.01)
        assert_allclose(shown[: int(step)], R[: int(step)], atol=1e-12)
        if step % 1 == 0:
            assert_allclose(shown.T @ shown, A.T @ A)
            assert not np.tril(shown, -1)[:, : int(step)].any()


def test_reflections_draw_zero_columns_and_refuse_a_wide_matrix():
    scene = scene_of(figures.reflections, np.zeros((3, 2)))
    assert not any(matrix_shown(scene, (3, 2)).any() for _ in sweep(scene))
    with pytest.raises(ValueError, match="more rows than columns"):
        scene_of(figures.reflections, np.ones((2, 3)))


def test_the_exact_solution_of_longleys_data_zeroes_the_gradient():
    names = run_chapter("04").names
    A, y = names["raw"], names["y"]
    x = names["exact_solution"](A, y)
    assert np.all(abs(A.T @ (y - A @ x)) <= 1e-14 * (A.T @ A @ abs(x)))
    assert_allclose(
        names["exact_solution"](np.vander([-1.0, 0, 1, 2], 2), [1, 0, 0, -2]), [-0.9, 0.2]
    )
    assert 1e3 < np.linalg.cond(A) ** 2 * np.finfo(float).eps < 1e4
    assert_allclose(names["data"].exog["YEAR"], np.arange(1947, 1963))


@pytest.mark.parametrize(("kappa", "stalls"), [(5e7, False), (1e11, True)])
def test_refinement_of_a_rounded_x_stalls_where_lstsq_does_not(kappa, stalls):
    names = run_chapter("04").names
    exactly, digits = names["exactly"], names["digits"]
    A, b, x = names["problem"](kappa, 1.0)
    exact, R = names["exact_solution"](A, b), np.linalg.qr(A).R
    for _ in range(8):
        leftover = (exactly(A).T @ (exactly(b) - exactly(A) @ exactly(x))).astype(float)
        x += solve_triangular(R, solve_triangular(R.T, leftover, lower=True))
    assert (digits(x, exact) < 14) == stalls
    assert digits(lsq.lstsq(A, b), exact) >= 14


def test_a_misfit_that_keeps_the_sign_of_the_corner_fails_its_exercise(capsys):
    (exercise,) = [e for e in run_chapter("04").exercises if e.name == "misfit"]
    lsq.check(
        lambda A, b: np.linalg.qr(np.c_[A, b], mode="r")[-1, -1], exercise.cases, **exercise.options
    )
    assert "never negative" in capsys.readouterr().out


def test_gram_schmidt_with_b_as_one_more_column_passes_its_exercise(capsys):
    def augmented(Q, R, b):
        _, R = modified_gram_schmidt(np.c_[Q @ R, b])
        return solve_triangular(R[:-1, :-1], R[:-1, -1])

    exercise = run_chapter("04").exercises[-1]
    lsq.check(augmented, exercise.cases, **exercise.options)
    assert capsys.readouterr().out.startswith("✓")


def test_gram_schmidt_without_the_repair_fails_its_exercise(capsys):
    def plain(Q, R, b):
        return np.linalg.solve(R, Q.T @ b)

    exercise = run_chapter("04").exercises[-1]
    lsq.check(plain, exercise.cases, **exercise.options)
    assert "lost orthogonality" in capsys.readouterr().out


def test_longleys_digits_are_as_the_text_says():
    worst = run_chapter("04").names["worst"]
    assert (worst["normal equations"] > [5, 5, 9]).all()
    assert worst["normal equations"][2] > worst["normal equations"][0] + 1
    assert (worst["QR"] >= [9, 9, 10]).all()
    assert (worst["lsq.lstsq"] >= 14).all()


def test_the_problems_have_the_condition_number_asked_for_and_r_shares_it():
    for kappa in (1e6, 1e8):
        A = run_chapter("04").names["problem"](kappa)[0]
        assert_allclose([np.linalg.cond(A), np.linalg.cond(np.linalg.qr(A).R)], kappa, rtol=1e-6)


def test_qr_on_the_normal_equations_does_not_bring_the_digits_back():
    names = run_chapter("04").names
    A, b, x = names["problem"](1e6)
    assert names["digits"](lsq.solve_qr(A.T @ A, A.T @ b), x) < 7.5
    assert names["digits"](lsq.solve_qr(A, b), x) > 9.5


def test_the_pencil_exercises():
    delta = 1e-5
    kappa = np.linalg.cond([[1, 1], [delta, 0], [0, delta]])
    assert kappa == pytest.approx(np.sqrt(2 + delta**2) / delta)
    a = np.array([1, 1e-9])
    for side, image in [(1, [1, -1e-9]), (-1, [-1, 0])]:
        v = a - side * np.array([np.linalg.norm(a), 0])
        v /= np.linalg.norm(v)
        assert_allclose(a - 2 * v * (v @ a), image, atol=1e-20)

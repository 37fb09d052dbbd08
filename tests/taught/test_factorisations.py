from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose, assert_array_equal

from lsq_helpers import factorisations
from lsq_helpers.factorisations import gram_schmidt, householder, modified_gram_schmidt, reflector

EPS = np.finfo(float).eps
every_method = pytest.mark.parametrize(
    "factorise", [gram_schmidt, modified_gram_schmidt, householder]
)
whole_matrices = arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-9, 9))


@every_method
@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_a_factorisation_known_by_hand_at_any_scale(factorise, scale):
    A = scale * np.array([[1.0, -1, 4], [2, 4, -1], [2, 4, 4], [4, 5, 0]])
    before = A.copy()
    Q, R = factorise(A)
    signs = np.sign(R.diagonal())[:, None]
    assert_allclose(signs * R / scale, [[5, 7, 2], [0, 3, -2], [0, 0, 5]], atol=1e-13)
    assert_allclose(Q @ R / scale, A / scale, atol=1e-13)
    assert_array_equal(A, before)


@every_method
@pytest.mark.parametrize("shape", [(1, 1), (5, 1), (4, 4), (30, 7)])
def test_each_agrees_with_lapack_up_to_signs(factorise, shape):
    A = np.random.default_rng(0).normal(size=shape)
    (Q, R), peer = factorise(A), np.linalg.qr(A)
    signs = np.sign(R.diagonal() * peer.R.diagonal())
    assert_allclose(Q * signs, peer.Q, atol=1e-12)
    assert_allclose(signs[:, None] * R, peer.R, atol=1e-12)


@settings(derandomize=True, database=None, deadline=None)
@given(whole_matrices)
def test_householder_factorises_any_matrix(A):
    Q, R = householder(A)
    assert_allclose(Q @ R, A, atol=1e-12)
    assert_allclose(Q.T @ Q, np.eye(min(A.shape)), atol=1e-14)
    assert not np.tril(R, -1).any()


@pytest.mark.parametrize("a", [[1, 2, 2, 4], [-3, 4], [0, 2], [7], [1, 1e-9], [-1, 1e-9], [0, 0]])
def test_the_reflector_sends_its_vector_to_the_far_side_of_the_first_axis(a):
    v, target = reflector(a), np.zeros(len(a))
    target[0] = -np.copysign(np.linalg.norm(a), a[0])
    assert_allclose(a - 2 * v * (v @ a), target, atol=8 * EPS * np.linalg.norm(a))


@pytest.mark.parametrize("scale", [5e-324, 1e-320, 4e307])
def test_the_reflector_is_the_same_at_the_ends_of_the_number_range(scale):
    assert_allclose(reflector(scale * np.array([3.0, 4])), np.array([2, 1]) / np.sqrt(5))


@pytest.mark.parametrize(("m", "n"), [(60, 60), (400, 40)])
def test_the_operation_counts_of_chapter_4(m, n):
    def operations(factorise):
        """The products summed by `@`, and those of each outer product that is subtracted."""
        sizes = []

        class Counting(np.ndarray):
            def __matmul__(self, other):
                product = np.asarray(self) @ np.asarray(other)
                sizes.append(product.size * self.shape[-1])
                return product

            def __rmatmul__(self, other):
                return np.asarray(other).view(Counting) @ np.asarray(self)

        def outer(u, v):
            return np.asarray(u)[:, None].view(Counting) @ np.asarray(v)[None]

        A = np.random.default_rng(0).normal(size=(m, n)).view(Counting)
        with (
            mock.patch.object(factorisations, "as_matrix", return_value=A),
            mock.patch.object(factorisations, "require_independent_columns"),
            mock.patch.object(np, "outer", outer),
        ):
            factorise(A)
        return 2 * sum(sizes)

    assert operations(modified_gram_schmidt) == pytest.approx(2 * m * n**2, rel=0.04)
    assert operations(gram_schmidt) == pytest.approx(2 * m * n**2, rel=0.04)
    triangle_alone = 2 * m * n**2 - 2 / 3 * n**3  # forming Q costs as much again
    assert operations(householder) == pytest.approx(2 * triangle_alone, rel=0.04)


@pytest.mark.parametrize(
    ("factorise", "power"), [(householder, 0), (modified_gram_schmidt, 1), (gram_schmidt, 2)]
)
def test_orthogonality_is_lost_as_a_power_of_kappa(factorise, power):
    rng, kappa, losses = np.random.default_rng(1), 1e6, []
    for _ in range(9):
        U, _, Vt = np.linalg.svd(rng.normal(size=(30, 8)), full_matrices=False)
        Q, _ = factorise(U * np.geomspace(1, 1 / kappa, 8) @ Vt)
        losses.append(np.linalg.norm(Q.T @ Q - np.eye(8)))
    assert 1e-3 < np.median(losses) / (EPS * kappa**power) < 30


@pytest.mark.parametrize("factorise", [gram_schmidt, modified_gram_schmidt])
@pytest.mark.parametrize("A", [[[1, 2], [2, 4]], [[1, 0], [1, 0]], [[1, 2, 3]]])
def test_gram_schmidt_refuses_dependent_columns(factorise, A):
    with pytest.raises(np.linalg.LinAlgError, match="dependent"):
        factorise(A)


@every_method
def test_a_missing_value_is_named(factorise):
    with pytest.raises(ValueError, match="NaN"):
        factorise([[1, 2], [np.nan, 3]])

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from tests.harness import artist, drawn, scenes, sweep

# Once one factor is centred, no shift of the other changes the mean product.
EQUIVALENT = {
    "correlation": [
        "covariance = np.mean((z + z.mean()) * (u - u.mean()))",
        "covariance = np.mean((z - z.mean()) * (u + u.mean()))",
        "covariance = np.mean((z - z.sum()) * (u - u.mean()))",
        "covariance = np.mean((z - z.mean()) * (u - u.sum()))",
    ]
}


def histogram(scene, name):
    """The middle of each bar, and its area."""
    corners = drawn(scene, name)[1:-2]
    left, right = corners[::2], corners[1::2]
    return (left[:, 0] + right[:, 0]) / 2, (right[:, 0] - left[:, 0]) * left[:, 1]


def test_sum_of_two_has_the_variance_that_the_correlation_gives():
    (scene,) = scenes("00b", "sum_of_two")
    for given in sweep(scene):
        rho = given["rho"]
        assert np.corrcoef(drawn(scene, "pairs").T)[0, 1] == pytest.approx(rho, abs=0.1)
        middles, areas = histogram(scene, "sums")
        assert areas.sum() == pytest.approx(1)
        assert areas @ middles**2 == pytest.approx(2 + 2 * rho, abs=0.05)
    stops = scene.selections["rho"].values
    for rho, variance in [(1, "4.0"), (0, "2.0"), (-1, "0.0")]:
        readout = scene.frame([stops.index(rho)])["readout"]
        assert f"Var(z + u) = {variance}" in readout
        assert ("cut off" in readout) == (rho == -1)


def test_bell_curve_shades_the_probability_that_it_states():
    (scene,) = scenes("00b", "bell_curve")
    for given in sweep(scene):
        peer, k = stats.norm(given["mu"], given["sigma"]), given["k"]
        grid, heights = drawn(scene, "density").T
        assert_allclose(heights, peer.pdf(grid))
        z, top = drawn(scene, "within")[:-1].T
        assert_allclose(peer.cdf(z[[0, -1]]), stats.norm.cdf([-k, k]))
        assert np.trapezoid(top, z) == pytest.approx(1 - 2 * stats.norm.sf(k), abs=1e-3)
        assert all(map(artist(scene, "within").axes.viewLim.contains, z, top, strict=True))
    mu, sigma, k = scene.selections.values()
    for width, chance in [(1, "68.3%"), (2, "95.4%"), (3, "99.7%")]:
        setting = [mu.index, sigma.values.index(2), k.values.index(width)]
        assert chance in scene.frame(setting)["readout"]


def test_sample_means_narrow_by_the_root_of_m_and_become_normal():
    (scene,) = scenes("00b", "sample_means")
    sizes, noises = scene.selections.values()
    for noise in range(len(noises.values)):
        gaps = []
        for m in (1, 4, 16):
            readout = scene.frame([sizes.values.index(m), noise])["readout"]
            assert float(readout.split()[5]) == pytest.approx(m**-0.5, rel=0.05)
            peer = stats.norm(0, m**-0.5)
            middles, areas = histogram(scene, "means")
            gaps.append(abs(areas.cumsum() - peer.cdf(middles + 0.05)).max())
            grid, heights = drawn(scene, "normal").T
            assert_allclose(heights, peer.pdf(grid))
        assert gaps[-1] < min(0.05, gaps[0] / 2)


def test_the_numbers_in_the_text():
    assert stats.randint(1, 7).stats() == pytest.approx((3.5, 2.92), abs=0.005)
    assert stats.norm(60, np.sqrt(25)).interval(0.95) == pytest.approx((50, 70), abs=0.25)
    rng = np.random.default_rng(0)
    z, u = rng.normal(size=(2, 200_000))
    assert [np.std(5 - 3 * 2 * z), np.std(4 * z - 3 * u)] == pytest.approx([6, 5], rel=0.01)
    errors = [np.mean((30 * z) ** 2), np.mean((10 + 20 * z) ** 2)]
    assert errors == pytest.approx([900, 500], rel=0.01)

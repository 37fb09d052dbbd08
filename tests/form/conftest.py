import numpy as np
import pandas as pd
import pytest

from lsq_helpers.form.source import Table


@pytest.fixture
def flats():
    def make(m=50):
        rng = np.random.default_rng(0)
        area, district = rng.uniform(20, 90, m), rng.choice(["north", "centre", "south"], m)
        listed = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.permutation(m), "D")
        rent = 10 * area - 200 * (district == "north") + rng.normal(0, 30, m)
        return pd.DataFrame({"listed": listed, "area": area, "district": district, "rent": rent})

    return make


@pytest.fixture
def read(tmp_path):
    def save_and_read(frame, **options):
        frame.to_csv(tmp_path / "it's.csv", index=False)
        return Table(str(tmp_path / "it's.csv"), options)

    return save_and_read

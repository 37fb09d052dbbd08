"""read_table beside pandas.read_csv on large files: python -m benchmarks.tables"""

import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from lsq_helpers.tables import read_table

ROWS = 1_000_000
BLOCK = 50_000  # Writing numbers is slow, so a file repeats one block of rows.
REPEATS = 3


def cases():
    """Each file's name, its block of rows, its dialect, and any line that follows each block."""
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(size=(BLOCK, 20))).add_prefix("x")
    mixed = numbers.iloc[:, :8].round(4).mask(rng.random((BLOCK, 8)) < 0.01)
    mixed.insert(0, "city", rng.choice(["Lyon", "Köln", "上海"], BLOCK))
    mixed.insert(0, "time", pd.date_range("2020-01-01", periods=BLOCK, freq="min"))
    eight = numbers.iloc[:, :8].round(4)
    yield "20 columns, 17 digits", numbers, {}, b""
    yield "2 columns, 4 decimals", eight.iloc[:, :2], {}, b""
    yield "8 columns, decimal commas", eight, {"sep": ";", "decimal": ","}, b""
    yield "times, text and 8 columns with gaps", mixed, {}, b""
    yield "2 columns, empty lines", eight.iloc[:, :2], {}, b"\n"
    yield "8 columns, rows of bare commas", eight, {}, b",,,,,,,\n"
    yield "8 columns, comments", eight, {}, b"# paused\n"


def write(path, block, dialect, between):
    header, _, body = block.to_csv(index=False, **dialect).encode().partition(b"\n")
    with path.open("wb") as file:
        file.writelines([header, b"\n", *[body, between] * (ROWS // BLOCK)])


def read_with_pandas(path, block, dialect, between):
    """pandas is told whatever it needs to give the same table."""
    dates, comment = list(block.select_dtypes("datetime")), "#" if b"#" in between else None
    table = pd.read_csv(path, parse_dates=dates, comment=comment, **dialect)
    return table.dropna(how="all", ignore_index=True) if b"," in between else table


def seconds(read):
    start = time.perf_counter()
    read()
    return time.perf_counter() - start


def peak_megabytes(module, function, path):
    """The peak resident memory of a new process that only reads the file, on Linux."""
    code = (
        f"import sys, {module}; {module}.{function}(sys.argv[1]);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(subprocess.check_output([sys.executable, "-c", code, path])) * 1024 / 1e6


def main():
    print(f"| {ROWS:,} rows | file | read_table | pandas.read_csv | ratio (target ≤ 2) |")
    print("|---|---|---|---|---|")
    memory = ""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, block, dialect, between in cases():
            write(path, block, dialect, between)
            readers = [
                partial(read_table, path, quiet=True),
                partial(read_with_pandas, path, block, dialect, between),
            ]
            pd.testing.assert_frame_equal(*(read() for read in readers), check_dtype=False)
            times = [[seconds(read) for read in readers] for _ in range(REPEATS)]
            ours, peer = map(statistics.median, zip(*times, strict=True))
            size = path.stat().st_size / 1e6
            print(f"| {name} | {size:.0f} MB | {ours:.2f} s | {peer:.2f} s | {ours / peer:.2f} |")
            if block.shape[1] == 20 and sys.platform == "linux":
                ours = peak_megabytes("lsq_helpers.tables", "read_table", path)
                peer = peak_megabytes("pandas", "read_csv", path)
                memory = f"\nPeak memory for {ROWS:,}×20: {ours:.0f} MB (pandas {peer:.0f} MB)."
    print(memory)


if __name__ == "__main__":
    main()

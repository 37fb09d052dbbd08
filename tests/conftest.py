import os
import re
import tempfile

import pytest

# Before numpy loads: the problems are small, and the tests already run side by side.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault(
    "HYPOTHESIS_STORAGE_DIRECTORY", os.path.join(tempfile.gettempdir(), "hypothesis")
)


def pytest_itemcollected(item):
    """Keep a chapter's tests in one worker, which runs it once, and likewise each other file's."""
    chapter = item.path.parent.name == "chapters" and re.search(r"\d\d[ab]?_[a-z_]+", item.nodeid)
    item.add_marker(pytest.mark.xdist_group(chapter[0] if chapter else item.path.name))

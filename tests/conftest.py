import os
import re
import tempfile

import pytest

# Before numpy loads: the problems are small, and the tests already run side by side.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault(
    "HYPOTHESIS_STORAGE_DIRECTORY", os.path.join(tempfile.gettempdir(), "hypothesis")
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a chapter's tests in one worker, which runs it once, and likewise each other file's."""
    for item in items:
        group = "site" if item.path.name.startswith("test_site") else item.path.name  # one build
        if item.path.parent.name == "chapters":
            chapter = re.search(r"\d\d[ab]?_[a-z_]+", item.nodeid)
            group = chapter[0] if chapter else group
        item.add_marker(pytest.mark.xdist_group(group))

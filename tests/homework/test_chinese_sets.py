"""The six sets in Chinese: translating them has cost no mark, and has given nothing away."""

import re

import pytest

from tools.homework import sets
from tools.homework.trial import attempt


@pytest.mark.parametrize("name", [f"hw{number}" for number in range(1, 7)])
def test_the_sets_own_answers_earn_every_mark_and_the_release_holds_none(name):
    script = sets.SETS / f"{name}.py"
    source = sets.source(script, "zh")
    answers = [cell for cell in source.cells if sets.kind(cell) == "answer"]
    results = attempt(script, language="zh")
    marks = {question: (result.earned, result.out_of) for question, result in results.items()}
    assert marks == {sets.question(cell): (5, 5) for cell in answers}

    written = [cell for cell in source.cells if sets.kind(cell) == "written"]
    assert written and all("评分标准" in cell.source for cell in written)
    release = sets.release(source)
    assert not any("评分标准" in cell.source for cell in release.cells)
    code = "\n".join(cell.source for cell in release.cells if cell.cell_type == "code")
    assert not re.search(r"expected|default_rng|lstsq|pinv|lsq\.(?!require)", code)
    for cell in release.cells:
        if sets.kind(cell) == "answer":
            assert re.fullmatch(r"def .*:\n    raise NotImplementedError\(.*\)", cell.source)

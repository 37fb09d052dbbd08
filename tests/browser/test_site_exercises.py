"""The exercises that run in the page. Python takes seconds to start, so some tests share it."""

import pytest
from playwright.sync_api import expect

from tests.browser import web
from tests.browser.lab import PATIENCE

STUB = "def penalties(w, lam):\n    return ..."
RIGHT = "def penalties(w, lam):\n    return lam * np.sum(w**2), lam * np.sum(np.abs(w))"
ROOTED = RIGHT.replace("np.sum(w**2)", "np.linalg.norm(w)")
ENDLESS = "def penalties(w, lam):\n    while True:\n        pass"
# Playwright's own clock would also replace `performance`, which the pages need.
HOLD_THE_TIME_LIMIT = """() => {
    const real = setTimeout;
    window.setTimeout = (callback, ms) => {
        if (ms !== 20_000) return real(callback, ms);
        Object.assign(window, { setTimeout: real, timeIsUp: callback });
    };
}"""


class Exercise:
    def __init__(self, page, name="penalties"):
        self.page, self.box = page, page.get_by_role("group", name=name, exact=True)
        self.editor, self.verdict = self.box.get_by_role("textbox"), self.box.get_by_role("status")

    def button(self, name):
        return self.box.get_by_role("button", name=name)

    def send(self, code):
        self.editor.fill(code)
        self.editor.press("Shift+Enter")

    def answer(self):
        expect(self.box).not_to_have_attribute("data-outcome", "waiting", timeout=PATIENCE)
        return self.verdict.text_content()

    def check(self, code):
        self.send(code)
        return self.answer()


@pytest.fixture(scope="module")
def top():
    with web.site().served() as address:
        yield address


@pytest.fixture(scope="module")
def served(browser, top):
    with web.reader(browser) as page:
        asked = []
        page.context.on("request", lambda request: asked.append(request.url))
        web.visit(page, top + web.CHAPTER)
        assert not [url for url in asked if "/python/" in url or url.endswith(".json")]
        yield Exercise(page)


@pytest.fixture(scope="module")
def from_file(browser):
    with web.reader(browser) as page:
        yield Exercise(web.visit(page, web.site().file(web.CHAPTER)))


def test_a_wrong_answer_gets_the_notebooks_verdict(served):
    assert served.check(STUB) == "○ penalties: not tried yet."
    assert served.check(ROOTED) == (
        "✗ Case 1 of 3: penalties([3, -4], 0.5)\n"
        "  Ridge's penalty is the squared norm. Take no square root.\n"
        "  yours:    2.5\n"
        "  expected: 12.5"
    )


def test_an_error_shows_its_line_and_a_readers_text_stays_text(served):
    said = served.check("def penalties(w, lam):\n    x = 1\n    return (x")
    assert said.startswith("✗ SyntaxError") and said.endswith("Line 3: return (x")
    expect(served.box.locator(".lsq-at-fault")).to_have_text("return (x")
    markup = "</textarea><b>$x$ &amp;</b>"
    said = served.check(f"print('{markup}')\nraise ValueError('{markup}')")
    assert said.startswith(f"✗ ValueError: {markup}")
    expect(served.box.get_by_role("group", name="Your code printed")).to_contain_text(markup)
    expect(served.box.locator("b")).to_have_count(0)
    for colours in ("dark", "light"):
        served.page.emulate_media(color_scheme=colours)
        assert web.violations(served.page, '[data-key$="/penalties"]') == []


def test_a_flood_and_endless_recursion_are_stopped(served):
    assert "printed too much" in served.check("while True:\n    print('x' * 99)")
    assert "RecursionError" in served.check("def penalties(w, lam):\n    return penalties(w, lam)")
    assert "EOFError" in served.check("input()")


def test_an_endless_loop_is_stopped_and_the_next_check_works(served):
    served.page.evaluate(HOLD_THE_TIME_LIMIT)
    served.send(ENDLESS)
    served.button("Stop").wait_for(timeout=PATIENCE)
    waiting = Exercise(served.page, "one_path")
    waiting.button("Check").click()
    served.page.evaluate("timeIsUp()")
    assert "taking too long" in served.answer()
    assert waiting.answer() == "○ one_path: not tried yet."
    assert served.check(RIGHT) == "✓ penalties: right on all 3 cases."


def test_what_is_solved_shows_in_the_contents_of_every_page(served, top):
    assert served.check(RIGHT).startswith("✓")
    expect(served.box.get_by_text("Solved")).to_be_visible()
    of = served.page.locator(".lsq-exercise").count()
    with served.page.context.new_page() as other:
        for page in (served.page, web.visit(other, f"{top}run.html")):
            link = page.locator(".lsq-contents a", has=page.locator(".lsq-progress"))
            expect(link).to_contain_text("Ridge against lasso")
            expect(link.get_by_role("img")).to_have_accessible_name(f"Exercises solved: 1 of {of}")


def test_the_chinese_edition_shares_the_answers_and_gives_its_verdict_in_chinese(served, top):
    assert served.check(RIGHT).startswith("✓")
    with served.page.context.new_page() as page:
        chinese = Exercise(web.visit(page, f"{top}zh/{web.CHAPTER}"))
        expect(chinese.editor).to_have_value(RIGHT)
        expect(chinese.box.get_by_text("已通过")).to_be_visible()
        code = "def penalties(w, lam):\n    return 1 / 0"
        said = chinese.check(code)
        assert said.startswith("✗ 第 1 个测试用例") and said.endswith("第 2 行：return 1 / 0")
        expect(served.editor).to_have_value(code)
        clue = chinese.check(ROOTED).splitlines()[1]
        assert "平方" in clue and "square" not in clue


def test_the_reader_can_stop_an_answer(served):
    served.send(ENDLESS)
    served.button("Stop").press("Enter", timeout=PATIENCE)
    assert served.answer() == "You stopped it."
    expect(served.button("Check")).to_be_focused()


def test_a_phone_does_not_zoom_or_correct_and_is_told_of_a_failed_download(browser, top):
    with web.reader(browser, **web.PHONE) as page:
        page.context.route("**/python/*", lambda route: route.abort())
        exercise = Exercise(web.visit(page, top + web.CHAPTER))
        exercise.editor.fill(f"{RIGHT}  # {'long ' * 30}\n{'x' * 90}")
        exercise.button("Check").tap()
        assert "did not load" in exercise.answer()
        assert exercise.editor.evaluate("""area =>
            parseFloat(getComputedStyle(area).fontSize) >= 16 && !area.spellcheck
            && area.autocapitalize === "none" && area.scrollHeight === area.clientHeight""")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert exercise.button("Check").bounding_box()["height"] >= 44


def test_the_editor_indents_and_lets_the_keyboard_out(from_file):
    editor, keys = from_file.editor, from_file.page.keyboard
    editor.fill(STUB)
    editor.blur()
    editor.focus()
    keys.press("Tab")
    expect(from_file.button("Check")).to_be_focused()
    expect(editor).to_have_value(STUB)
    editor.click()
    keys.press("ControlOrMeta+a")
    keys.type("def f(v):\nif v:  # any\nv = 1\n")
    keys.press("Backspace")
    keys.type("return v")
    code = "def f(v):\n    if v:  # any\n        v = 1\n    return v"
    expect(editor).to_have_value(code)
    keys.press("ControlOrMeta+a")
    keys.press("Tab")
    expect(editor).to_have_value("\n".join(f"    {line}" for line in code.splitlines()))
    keys.press("Shift+Tab")
    expect(editor).to_have_value(code)
    keys.press("Shift+Tab")
    expect(editor).to_have_value("def f(v):\nif v:  # any\n    v = 1\nreturn v")
    keys.press("ControlOrMeta+z")
    expect(editor).to_have_value(code)
    keys.press("Escape")
    keys.press("Tab")
    expect(from_file.button("Check")).to_be_focused()


def test_answers_survive_a_reload_and_starting_again_loses_none(from_file):
    for code in (ROOTED, RIGHT):
        from_file.editor.fill(code)
        from_file.button("Start again").dblclick()
        expect(from_file.editor).to_have_value(STUB)
    from_file.editor.fill("a third")
    from_file.page.reload()
    expect(from_file.editor).to_have_value("a third")
    for code in (RIGHT, ROOTED, "a third"):
        from_file.button("Earlier answer").click()
        expect(from_file.editor).to_have_value(code)


def test_a_page_opened_as_a_file_says_how_to_serve_it_and_prints_the_answer(from_file):
    assert "python -m http.server" in from_file.check(RIGHT)
    from_file.page.emulate_media(media="print")
    expect(from_file.button("Check")).to_be_hidden()
    assert from_file.box.locator(".lsq-editor").inner_text().strip() == RIGHT
    from_file.page.emulate_media(media="screen")
    from_file.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error('full') } }")
    from_file.editor.fill(ROOTED)
    expect(from_file.box.get_by_role("alert")).to_contain_text("will not store your answer")
    expect(from_file.editor).to_have_value(ROOTED)

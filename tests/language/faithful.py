"""What a translation must share with its English: formulas, numbers, links, marks and code."""

import ast
import re
from collections import Counter

FENCE = r"```\w*\n((?s:.*?))```"
FORMULA = r"(?s:\$\$.+?\$\$|\$.+?\$)"
WORDS_IN_FORMULA = r"\\(?:text|textbf|textit)\{[^{}]*\}"
LINK = r"\]\(([^)\s]+)\)"
MARK = r"</?(?:details|summary|span|code)\b[^>]*>|[✓✗★]|(?m:^#+ )"
NUMBER = r"\d+(?:\.\d+)?"


def of_prose(text):
    code = [of_code(block) for block in re.findall(FENCE, text)]
    text = re.sub(FENCE, "", text)
    links, names = re.findall(LINK, text), re.findall("`[^`]+`", text)
    text = re.sub(f"{LINK}|`[^`]+`", " ", text)
    formulas = [re.sub(rf"{WORDS_IN_FORMULA}|\s", "", f) for f in re.findall(FORMULA, text)]
    text = re.sub(FORMULA, " ", text)
    return {
        "code": code,
        "names": {" ".join(name.split()) for name in names},
        "links": Counter(links),
        # A displayed formula may end a sentence, whose stop the Chinese leaves out.
        "formulas": {re.sub(r"[.,;](\$+)$", r"\1", formula) for formula in formulas},
        "marks": re.findall(MARK, text),
        "numbers": set(re.findall(NUMBER, re.sub(r"(?<=\d),(?=\d{3})", "", text))),
    }


def of_code(source):
    """The program without its comments and words, and with the numbers in those words."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return {"program": source}
    numbers = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):  # Chinese may put the values in another order
            values = [part for part in node.values if isinstance(part, ast.FormattedValue)]
            for part in node.values:
                if isinstance(part, ast.Constant):
                    numbers |= set(re.findall(NUMBER, part.value))
            for value in values:
                value.format_spec = None  # columns of Chinese need other widths
            node.values = sorted(values, key=lambda value: re.sub("'.*?'", "", ast.unparse(value)))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            numbers |= set(re.findall(NUMBER, node.value))
            node.value = ""
    return {"program": ast.unparse(tree), "numbers": numbers}


def of_message(text):
    places = re.findall(r"\{\d+\}", text)
    return of_prose(re.sub(r"\{\d+\}", " ", text)) | {"places": set(places)}


def differences(english, chinese):
    """For each part that differs, what only one side has."""
    found = {}
    for part, ours in english.items():
        if ours != (theirs := chinese.get(part)):
            both = isinstance(ours, set | Counter) and theirs is not None
            found[part] = (ours - theirs, theirs - ours) if both else (ours, theirs)
    return found

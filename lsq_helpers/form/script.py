"""The code that the form hands to the learner.

The learner's text enters it through `repr` alone. Its names are not chapter 12's, so that pasting
it there spoils no later cell.
"""

from ..language import translator

_ = translator(__file__)

TEMPLATE = """\
import numpy as np
import lsq_helpers as lsq

{reading}
columns, target = {xs!r}, {y!r}
rows = table[{used!r}].dropna()

# {comments[0]}
held_out = {held_out}
training, testing = rows[~held_out], rows[held_out]

# {comments[1]}
my_fit = lsq.fit_table(training[columns], training[target], lsq.fit_{model}{options})
testing = testing[my_fit.can_predict(testing)]
error = np.sqrt(np.mean((testing[target] - my_fit.predict(testing)) ** 2))
print(my_fit)
print(f'{score}')

# {comments[2]}
final_fit = lsq.fit_table(rows[columns], rows[target], lsq.fit_{model}{options})
"""
HOLD_OUT = {
    "random": "np.random.default_rng(0).permutation(len(rows)) < len(rows) / 5",
    "latest": "rows[{by!r}].rank(method='dense', pct=True) > 0.8",
    "groups": (
        "np.isin(range(len(rows)), lsq.deal_folds(len(rows), {folds}, groups=rows[{by!r}])[0])"
    ),
}


def score(error: str) -> str:
    """The last line that the `TEMPLATE` prints."""
    return _(t"held-out RMS error: {error}")


def comments(hold_out: str) -> list[str]:
    """The comments of the `TEMPLATE`, in the learner's language."""
    holding = {
        "random": _("Hold out a fifth of the rows, at random."),
        "latest": _("Hold out the last fifth of the times."),
        "groups": _("Hold out a fifth of the groups, at random, each with all its rows."),
    }
    return [
        holding[hold_out],
        _("The fit remembers how it turned dates and categories into numbers."),
        _("For new rows, fit again to every row. Then call final_fit.predict(new_rows)."),
    ]

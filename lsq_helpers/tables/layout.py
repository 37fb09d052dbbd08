"""Find the table among a file's rows. They are numbered as a spreadsheet shows them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from statistics import mode

import pandas as pd

from lsq_helpers.language import translator

from .dates import STAMP
from .numerals import UNIT, numeral, shapes
from .reading import GAPS, Doubt, Reading

_ = translator(__file__)

type Row = list[str]
HEAD_ROWS = 200
UNITS = re.compile(rf"{UNIT}|[mAVKNJWCL元米岁-]|USD|EUR|years|days|[(\[].*[)\]]|.?[/°$€£¥²³℃].*")


def is_value(cell: str) -> bool:
    """Whether a cell is a date, or a number with no unit in letters, and so unlike a name."""
    number = numeral(shapes([cell])[0])
    return bool((number and not number.unit[-1:].isalpha()) or STAMP.match(cell))


def is_comment(row: Row, width: int) -> bool:
    """A row that starts with #, unless that is part of a cell such as #1 or #N/A."""
    return bool(row) and row[0][:1] == "#" and (len(row) != width or row[0][1:2] in (" ", "#"))


def find_names(head: list[Row], reading: Reading) -> tuple[Row, int]:
    """The column names, and the number of the last row above the values."""
    rows = {n: row for n, row in enumerate(head, start=1) if any(row)}
    widths = [len(row) for row in reversed(rows.values()) if not is_comment(row, len(row))]
    if not widths:
        raise ValueError(_("The table is empty."))
    width = mode(widths)
    comments = [n for n in rows if is_comment(rows[n], width)]
    values = {n: {i for i, cell in enumerate(rows[n][:20]) if is_value(cell)} for n in rows}
    filled = [values[n] for n in rows if values[n] and n not in comments]
    usual = {i for i, count in Counter(chain(*filled)).items() if 2 * count >= len(filled)}
    words = {n: {i for i, c in enumerate(rows[n][:20]) if c not in GAPS} - values[n] for n in rows}
    sizes = {n: sum(map(bool, rows[n][1:])) for n in rows if n not in comments}  # 0 for a title
    full = [n for n in sizes if 2 * sizes[n] >= sorted(sizes.values())[len(sizes) // 2]]
    start = next((n for n in full if len(values[n] & usual) > len(words[n] & usual)), 0)
    for n in comments:
        rows[n] = [re.sub(r"^#+\s*+(?!of )", "", rows[n][0]), *rows[n][1:]]

    def is_units(n: int) -> bool:
        cells = [bool(UNITS.fullmatch(rows[n][i])) for i in words[n] & usual]
        named = n - 1 == reading.header and len(cells) > 1
        return named or (n - 1 in full and 2 * sum(cells) > len(cells))

    def merit(n: int) -> tuple[int, ...]:
        names = sum(cell not in GAPS for cell in rows[n][1:])
        return not values[n] & usual, n in full, len(rows[n]) >= width, not is_units(n), names

    # Of rows that do not fit the table, one set apart is a title, and one that is not is an error.
    above = [n for n in full if n < start and (len(rows[n]) == width or n + 1 in rows)]
    above += [n for n in comments if n == start - 1 and len(rows[n]) == width and not values[n]]
    above += [n for n in sizes if n == start - 1 and len(rows[n]) < width and words[n]]
    if reading.header is not None:
        header = int(reading.header)
    elif not start:
        header = min(full, default=0)
    elif above:
        header = max(sorted(above, reverse=True), key=merit)
        if header - 1 in above and merit(header - 1) == merit(header):
            raise _which(
                header - 1, header, _(t"Row {header - 1} or row {header} may be the names.")
            )
    elif words[start] & usual or [n for n in rows if _years(rows[n], values[n])] == [start]:
        cell = rows[start][min(values[start])]
        raise _which(0, start, _(t"Row {start} holds {cell!r}, which may be a value or a name."))
    else:
        header = 0
        reading.notes.append(_("No row of names was found, so the columns are numbered."))
    if header and header not in rows:
        raise ValueError(_(t"There are no column names in row {header}."))

    kept = full if reading.header == 0 else [start]
    first = next((n for n in sizes if n in kept or (values[n] and not words[n])), min(rows))
    end = header or first - 1
    if skipped := [n for n in rows if n < (header or first)]:
        title = next(filter(None, (" ".join(rows[n]).strip("#-=* ") for n in skipped)), "")[:30]
        reading.notes.append(_(t"Left out {len(skipped)} line(s) above the table ({title!r})."))
    if header and end + 1 in sizes and not values[end + 1] and is_units(end + 1):
        end += 1
        reading.notes.append(_(t"Left out row {end} as units ({' '.join(rows[end])[:30]!r})."))
    if max(rows) <= end:
        raise ValueError(_(t"There are no rows below the column names in row {header}."))
    names = rows[header] if header else [""] * width
    while len(names) > width and not names[-1]:
        names = names[:-1]
    return names, end


def _which(one: int, other: int, problem: str) -> Doubt:
    advice = _(t"Pass header={one} or header={other}: the row of names, or 0 for none.")
    return Doubt(f"{problem} {advice}", {"header": one}, {"header": other})


def _years(row: Row, columns: set[int]) -> bool:
    return bool(columns) and all(re.match(r"(18|19|20)\d\d($|-)", row[i]) for i in columns)


def unique(names: Row) -> Row:
    """Empty and repeated names get their column's number."""
    done: Row = []
    for number, given in enumerate(names, start=1):
        name = given or f"column {number}"
        while name in done or (name != given and name in names):
            name += f" (column {number})"
        done.append(name)
    return done


def rows_to_skip(rows: Iterator[Row], above: int, width: int, reading: Reading) -> list[int]:
    """The places of the top rows, blank rows, comments and footnotes. Refuses a ragged row."""
    skipped, comments = list(range(above)), 0
    odd: list[str] = []
    for place, row in enumerate(islice(rows, above, None), start=above):
        if not any(row) or is_comment(row, width):
            comments += any(row)
            skipped.append(place)
            continue
        if ragged := len(row) < width or any(row[width:]) or (odd and not any(row[1:])):
            odd.append(_(t"Row {place + 1} has {len(row)} cell(s), but the header has {width}."))
            skipped.append(place)
        if odd and (not ragged or len(odd) > 50 or any(map(is_value, row[:width]))):
            raise ValueError(_(t"{odd[0]} Mend it, or pass the right header= or delimiter=."))
    if comments or odd:
        reading.notes.append(_(t"Left out {comments + len(odd)} line(s) of comments or footnotes."))
    return skipped


def tidy(body: pd.DataFrame, names: Row, reading: Reading) -> pd.DataFrame:
    """Name the columns, and leave out unused ones, and closing rows with only a note in them."""
    used = [bool(name) or body[i].notna().any() for i, name in zip(body, names, strict=True)]
    body, end = body.set_axis(unique(names), axis=1).loc[:, used], len(body)
    while end and body.shape[1] > 1 and body.iloc[end - 1, 1:].isna().all():
        if pd.isna(cell := body.iat[end - 1, 0]) or is_value(str(cell)):
            break
        end -= 1
    if not end:
        raise ValueError(_("There are no rows of values below the column names."))
    # Under a column of labels, a lone label is no footnote, but a row without values.
    if end < len(body) and is_value(str(body.iat[0, 0])):
        reading.notes.append(_(t"Left out {len(body) - end} line(s) below the table."))
        return body.iloc[:end]
    return body

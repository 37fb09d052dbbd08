"""Find the table among a file's rows. They are numbered as a spreadsheet shows them."""

import re
from collections.abc import Iterable
from itertools import islice
from statistics import median_high, mode

from . import Doubt, Reading, _, limit, require
from .values import GAPS, UNIT, is_value

type Row = list[str]
HEAD_ROWS = 200
UNITS = re.compile(rf"{UNIT}|[mAVKNJWCL元米岁-]|USD|EUR|years|days|[(\[].*[)\]]|.?[/°$€£¥²³℃].*")
YEAR = re.compile(r"(18|19|20)\d\d($|-)")


def find_names(lines: Iterable[Row], reading: Reading) -> tuple[Row, int]:
    """The column names, and the number of the last row above the values."""
    rows = {}
    for n, row in enumerate(islice(lines, HEAD_ROWS + (reading.header or 0)), start=1):
        limit(len(row), _("columns"), 2000)
        if "".join(row).strip():
            rows[n] = [cell.strip() for cell in row]
    widths = [len(row) for row in rows.values() if not is_comment(row, len(row))]
    require(widths, _("The table is empty."))
    width = mode(reversed(widths))
    sizes = {n: sum(map(bool, row[1:])) for n, row in rows.items() if not is_comment(row, width)}
    full = [n for n in sizes if 2 * sizes[n] >= median_high(sizes.values())]  # unlike a title
    # The places of each row's values and words, and the columns that usually hold values.
    values = {n: {i for i, cell in enumerate(rows[n][:20]) if is_value(cell)} for n in rows}
    words = {n: {i for i, c in enumerate(rows[n][:20]) if c not in GAPS} - values[n] for n in rows}
    filled = [values[n] for n in sizes if values[n]]
    usual = {i for i in range(20) if 2 * sum(i in places for places in filled) >= len(filled)}
    start = next((n for n in full if len(values[n] & usual) > len(words[n] & usual)), 0)

    def is_units(n: int) -> bool:
        cells = [bool(UNITS.fullmatch(rows[n][i])) for i in words[n] & usual]
        named = n - 1 == reading.header and len(cells) > 1
        return bool(start) and (named or (n - 1 in full and 2 * sum(cells) > len(cells)))

    def merit(n: int) -> tuple[int, ...]:
        names = sum(cell not in GAPS for cell in rows[n][1:])
        return not values[n] & usual, n in full, len(rows[n]) >= width, not is_units(n), names

    # Of rows that do not fit the table, one set apart is a title, and one that is not is an error.
    above = [n for n in full if n < start and (len(rows[n]) == width or n + 1 in rows)]
    above += [n for n in sizes if n == start - 1 and len(rows[n]) < width and words[n]]
    comments = rows.keys() - sizes  # One such as "# time temp" can hold the names.
    above += [n for n in comments if n == start - 1 and len(rows[n]) == width and not values[n]]
    header = max(sorted(above, reverse=True), key=merit, default=0 if start else min(full))
    years = [n for n in sizes if values[n] and all(YEAR.match(rows[n][i]) for i in values[n])]
    tie = header - 1 in above and merit(header - 1) == merit(header)
    if reading.header is not None:
        header = int(reading.header)
    elif tie or (not header and (words[start] & usual or years == [start])):
        other, n = (header - 1, header) if tie else (0, start)
        cell = rows[n][min(values[n] or words[n] & usual, default=0)]
        problem = _(t"Row {n} holds {cell!r}, which may be a value or a name.")
        raise Doubt(problem, header=[other, n])
    elif not header:
        reading.note(_("No row of names was found, so the columns are numbered."))
    require(header in (0, *rows), _(t"There are no column names in row {header}."))

    bare = [n for n in sizes if values[n] and not words[n]]
    end = header or min([*above, *bare, start or min(full)]) - 1
    titles = [" ".join(rows[n]).strip("#-=* ")[:30] for n in rows if n <= end and n != header]
    title = next(filter(None, titles), "")
    reading.note(_(t"Left out {len(titles)} line(s) above the table ({title!r})."), when=titles)
    if header and end + 1 in sizes and not values[end + 1] and is_units(end + 1):
        end += 1
        reading.note(_(t"Left out row {end} as units ({' '.join(rows[end])[:30]!r})."))
    names = rows.get(header, [""] * width)
    names[0] = names[0] if header in sizes else re.sub(r"^#+\s*+(?!of )", "", names[0])
    return unique(names if any(names[width:]) else names[:width]), end


def unique(names: Row) -> Row:
    """Empty and repeated names get their column's number."""
    names = names.copy()
    for i in reversed(range(len(names))):  # From the right, so that the first keeps its name.
        while not names[i] or names.count(names[i]) > 1:
            names[i] += f" (column {i + 1})" if names[i] else f"column {i + 1}"
    return names


def is_comment(row: Row, width: int) -> bool:
    """A row that starts with #, unless that is part of a cell such as #1 or #N/A."""
    return row[0][:1] == "#" and (len(row) != width or row[0][1:2] in (" ", "#"))


def rows_to_skip(rows: Iterable[Row], above: int, width: int, reading: Reading) -> list[int]:
    """The places of the top rows, blank rows, comments and footnotes. Refuses a ragged row."""
    skipped, comments, ragged, label = [*range(above)], 0, "", ""
    footnotes: list[int] = []
    for place, row in islice(enumerate(rows), above, None):
        if not any(row) or is_comment(row, width):
            skipped.append(place)
            comments += any(row)
            continue
        fits, label = len(row) >= width and not any(row[width:]), label or row[0]
        if not fits and not ragged:
            ragged = _(t"Row {place + 1} has {len(row)} cell(s), but the header has {width}.")
        has_data = fits and (row[-1] or any(row[1:]) or row[0] in GAPS)
        if has_data or any(map(is_value, row[:width])) or len(footnotes) > 50:
            if ragged:
                raise ValueError(_(t"{ragged} Mend it, or pass the right header= or delimiter=."))
            footnotes = []
        elif ragged or is_value(label):  # Under labels, a lone label is a row without values.
            footnotes.append(place)
    comments += len(footnotes)
    reading.note(_(t"Left out {comments} line(s) of comments or footnotes."), when=comments)
    return skipped + footnotes

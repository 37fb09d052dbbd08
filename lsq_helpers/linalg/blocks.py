"""Work through a tall matrix a few rows at a time, so that they stay in the processor's cache."""

CACHE_SIZE = 2**16  # numbers


def row_blocks(rows: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, rows, size)]

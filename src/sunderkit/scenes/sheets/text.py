"""Reading a CSV or TSV file into numbered rows, whatever saved it."""

import csv
import io
import json
import logging
from collections.abc import Iterator
from itertools import islice

from bs4 import UnicodeDammit

from sunderkit.errors import InvalidInputError, SheetError
from sunderkit.scenes.sheets.columns import HEADER_WITHIN, Row, header_score

# Its warning about bad bytes would be printed ahead of our own refusal.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())

# With one column these tie, and the first leaves a phrase's commas alone.
_SEPARATORS = "\t;,|"


def text_rows(data: bytes) -> Iterator[Row]:
    # Tried in order: a statistical detector takes some short UTF-8 for Windows text.
    encodings = [json.detect_encoding(data), "cp1252"]
    decoded = UnicodeDammit(data, user_encodings=encodings)
    text = decoded.unicode_markup or ""
    if text and decoded.contains_replacement_characters:
        raise InvalidInputError(
            'The file has characters that cannot be read. Save it as "CSV UTF-8".'
        )
    lines = enumerate(io.StringIO(text, newline=""), 1)
    top = list(
        islice((each for each in lines if each[1].strip(f' \r\n"{_SEPARATORS}')), HEADER_WITHIN)
    )
    if not top:
        return

    def cells(line: str, separator: str) -> list[str]:
        return next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))

    # The separator is the one that makes a header, since a title above it may hold any.
    start, separator = max(
        ((row, separator) for row in top for separator in _SEPARATORS),
        key=lambda pair: header_score(cells(pair[0][1], pair[1])),
    )
    yield from ((number, cells(line, separator)) for number, line in top if number < start[0])
    number = start[0] - 1
    rest = islice(io.StringIO(text, newline=""), number, None)
    try:
        for record in csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            if any(record):
                yield number, record
    except csv.Error as error:
        cause = f"A quoted cell is not closed as it should be, or is far too long ({error})."
        raise SheetError([(number + 1, cause)]) from None

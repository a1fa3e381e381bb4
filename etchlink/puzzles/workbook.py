"""Excel workbooks, each sheet as the text that saving it would give."""

from __future__ import annotations

import csv
import io
import warnings
import zipfile

from etchlink.errors import InputError

MAX_UNPACKED = 64 * 2**20
MAX_CELLS = 1_000_000


def sheet_texts(data: bytes) -> dict[str, str]:
    """Map the name of each sheet that is shown and holds anything to its text, with a line for each row."""
    import openpyxl  # type: ignore[import-untyped]

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
            raise InputError(f"It unpacks to more than {MAX_UNPACKED // 2**20} MB. Save the puzzle's sheet as CSV.")
        # The library warns of styles and the like that it passes over.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            texts, room = {}, MAX_CELLS
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()
                    rows: list[tuple[object, ...]] = []
                    width = 1
                    for row in sheet.iter_rows(values_only=True):
                        rows.append(tuple(row))
                        width = max(width, len(row))
                        if width * len(rows) > room:
                            raise InputError(f"It has more than {MAX_CELLS:,} cells. Save the puzzle's sheet as CSV.")
                    room -= width * len(rows)
                    texts[sheet.title] = _as_text(rows, width)
    except InputError:
        raise
    except Exception:
        # A damaged workbook fails in whichever of the library's parsers meets the damage.
        raise InputError("This is an archive, but no sound .xlsx workbook. Save the grid as .xlsx or CSV.") from None
    return {name: text for name, text in texts.items() if text.strip()}


def _as_text(rows: list[tuple[object, ...]], width: int) -> str:
    """Write a sheet's rows with tabs between their cells, each padded to ``width``."""
    if width == 1:  # The CSV writer would put quotes on a blank row.
        return "\n".join(str(row[0]) if row and row[0] is not None else "" for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(row + (None,) * (width - len(row)) for row in rows)
    return text.getvalue()

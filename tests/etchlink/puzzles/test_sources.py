import json
import random
from pathlib import Path

import pytest

from etchlink.base.text_files import MAX_BYTES
from etchlink.errors import InputError
from etchlink.puzzles import sources
from etchlink.puzzles.model import Reading
from etchlink.puzzles.records import to_record
from etchlink.puzzles.sources import decode, read_source, read_text

SAMPLE = Path(__file__).parents[2] / "samples" / "pack-format-1.jsonl"
RECORDS = [json.loads(line) for line in SAMPLE.read_text().splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["kind"])
def test_kind_is_told_in_every_encoding(tmp_path, encoding, record):
    path = tmp_path / "puzzle"
    path.write_bytes(f"# Rätsel\n{record['text']}\n".replace("\n", "\r\n").encode(encoding))
    [found] = read_source(path)
    assert (found.kind.name, found.kind.text(found.puzzle)) == (record["kind"], record["text"])


def test_format_1_is_read_and_its_claims_are_proven_again():
    forged = "\n".join(json.dumps({**record, "answer": [], "difficulty": "expert"}) for record in RECORDS)
    proven = [to_record(found.prove()) for found in read_text(forged, None, Reading())]
    for key in ("kind", "text", "answer", "difficulty", "seed", "index", "options"):
        assert [record[key] for record in proven] == [record[key] for record in RECORDS]


@pytest.mark.parametrize("change", [{"format": 2}, {"text": 3}, {"text": "1 . ."}, {"seed": -1}, {"kind": "chess"}])
def test_bad_record_is_named_by_line(change):
    with pytest.raises(InputError, match=r"^Line 3: "):
        read_text(f"{json.dumps(RECORDS[0])}\n\n{json.dumps(RECORDS[0] | change)}", None, Reading())


def test_index_counts_from_one():
    assert [found.kind.name for found in read_source(SAMPLE, index=2)] == ["tracks"]
    with pytest.raises(InputError, match="puzzles 1 to 3"):
        read_source(SAMPLE, index=4)


def test_size_limit(tmp_path):
    (tmp_path / "big").write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(InputError, match="over 16 MB"):
        read_source(tmp_path / "big")


@pytest.mark.parametrize("error", ["#N/A", "#REF!", '"#DIV/0!"'])
def test_a_row_that_starts_with_a_spreadsheet_error_is_not_dropped(error):
    with pytest.raises(InputError, match=r"^Line 1 holds the spreadsheet error #"):
        read_text(f"{error},,,1\n2,,,2\n3,,,3\n4,,,4\n", None, Reading())


@pytest.mark.parametrize("line", [json.dumps(RECORDS[0]), RECORDS[0]["url"]])
def test_a_source_is_limited_by_its_cells_too(line, monkeypatch):
    [found] = read_text(line, None, Reading())
    monkeypatch.setattr(sources, "MAX_READ_CELLS", 2 * found.puzzle.width * found.puzzle.height)
    assert len(read_text(f"{line}\n" * 2, None, Reading())) == 2
    with pytest.raises(InputError, match="cells in all"):
        read_text(f"{line}\n" * 3, None, Reading())


def test_damaged_input_gives_puzzles_or_a_short_error():
    chance = random.Random(2)
    board = RECORDS[0]["text"]
    texts = [*(record["text"] for record in RECORDS), json.dumps(RECORDS[0]), RECORDS[0]["url"]]
    texts += [board.replace(" ", ","), "6 6\n" + board.replace(" ", "\t").replace(".", "")]
    pieces = [
        b"",
        b"\n\n",
        b"9" * 5000,
        b"[" * 3000,
        "²".encode(),
        *(bytes([sign]) for sign in b'\n\t,;"#.0 /\xff\x1b'),
    ]
    for _ in range(1500):
        data = chance.choice(texts).encode()
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data) + 1)
            data = data[:at] + chance.choice(pieces) + data[at + chance.choice([0, 1, 1, 30]) :]
        try:
            assert read_text(decode(data), None, Reading())
        except InputError as error:
            assert len(str(error)) < 400

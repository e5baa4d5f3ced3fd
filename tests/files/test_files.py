import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import decode, parse_records, parse_table, read_text, unpack
from htp_core.files.text import text_lines

TEXT = "São Paulo’s “best”\nZürich\n"
ROWS = [{"city": "São Paulo", "max_days": "3"}, {"city": "Rome, Italy", "max_days": "2"}]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(("line_end", "pack"), [("\n", bytes), ("\r\n", gzip.compress), ("\r", bytes)])
def test_text_is_the_same_however_it_was_saved(tmp_path, encoding, line_end, pack):
    (path := tmp_path / "a.txt").write_bytes(pack(TEXT.replace("\n", line_end).encode(encoding)))
    assert read_text(path) == TEXT


def test_a_windows_file_may_end_on_an_accented_letter():
    assert decode("Meet at the café".encode("cp1252"), "a") == "Meet at the café"


@pytest.mark.parametrize("text", ["Le «\xa0café\xa0» est fermé.", "JOSÉ’S CAFÉ… à côté", "Größe: „Fuß“"])
def test_a_windows_file_may_have_bytes_that_are_utf8_by_chance(text):
    assert decode(text.encode("cp1252"), "a") == text


@pytest.mark.parametrize(("stray", "letter"), [(b"\xe9", "é"), (b"\x92", "’"), (b"\xa0", "\xa0")])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_stray_byte_in_utf8_garbles_nothing(mark, stray, letter):
    assert decode(mark + "Zürich,5\n".encode() + stray + " → São\n".encode(), "a") == f"Zürich,5\n{letter} → São\n"


@pytest.mark.parametrize("text", ["Zürich,5", "€5", "½", "£5 – £6", "Straße", "Ærø ± °C", "2", "x" * 8191 + "é…"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_short_or_sparse_text_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding), "a") == text


@seeded
@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\x00\x1a\ufeff")))
def test_any_utf8_is_read_as_it_is(text):
    assert "".join(text_lines(text.encode(), "a")) == text


def test_an_accent_has_one_form():
    assert decode("Sa\u0303o".encode(), "a") == "São"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"PK\x03\x04\x00\x00\x08\x00 a spreadsheet", "not a text file"),
        (b"one\ntwo \x81\x8d three", "line 2: not text in a known encoding"),
        (gzip.compress(b"text" * 100)[:-12], "cut short"),
        (b"\x1f\x8b" + b"junk" * 9, "damaged"),
    ],
    ids=range(4),
)
def test_what_is_not_text_is_named(tmp_path, data, words):
    (path := tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=f"a.txt.*{words}"):
        read_text(path)


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    for path, words in [(tmp_path / "gone", "cannot be read"), (tmp_path, "a folder"), (tmp_path / "huge", "100 MB")]:
        with pytest.raises(InputError, match=words):
            read_text(path)


def test_unpacking_stops_at_its_limit():
    with pytest.raises(InputError, match="limit of 2 MB"):
        unpack(gzip.compress(bytes(limits.MEGABYTE)) * 1000, "a.gz", most=2 * limits.MEGABYTE)


@pytest.mark.parametrize("text", ['[{"a": 1},\n {"a": 2}]', '{"a": 1}\n\n{"a": 2}\n'])
def test_json_and_json_lines_read_alike(text):
    assert parse_records(text, "a") == [{"a": 1}, {"a": 2}]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" \n", "empty"),
        ('{"a": 1}\n\n{"a": }', "line 3, column 7"),
        ("{“a”: 1}", "straight quotes"),
        ("[" * 101 + "]" * 101, "limit of 100 levels"),
        ("9" * 5000, "too long"),
    ],
    ids=range(5),
)
def test_bad_json_gets_its_place_and_cause(text, words):
    with pytest.raises(InputError, match=words):
        parse_records(text, "a.json")


def test_brackets_in_strings_are_not_nesting():
    assert parse_records('["' + "[" * 500 + '"]', "a") == ["[" * 500]


@pytest.mark.parametrize("needs", [(), ("city", "max_days")])
@pytest.mark.parametrize(
    "text",
    [
        'city,max_days\nSão Paulo,3\n"Rome, Italy",2',
        "sep=;\nCity;Max Days\nSão Paulo;3\nRome, Italy;2\n",
        "My trips\n\nCITY\tmax-days\nSão Paulo\t3\n\t\nRome, Italy\t2\n",
        'My trips,\ncity, max_days\nSão Paulo, 3,\ncity, max_days\n"Rome, Italy",2',
    ],
)
def test_a_table_is_the_same_however_it_was_saved(text, needs):
    assert [cells for _, cells in parse_table(text, "a.csv", needs)] == ROWS


@pytest.mark.parametrize(
    ("text", "words"), [("", "empty"), ("a,b\n1,2", "columns city"), ("city,b\n1,2,3", "line 2: 3 cells")]
)
def test_a_bad_table_gets_its_place_and_cause(text, words):
    with pytest.raises(InputError, match=words):
        parse_table(text, "a.csv", ["city"])


@seeded
@given(st.sampled_from(",;\t|"), st.lists(st.text('ab,;|"\né', min_size=1).map("x{}".format), min_size=1, max_size=5))
def test_any_cells_survive_any_delimiter(delimiter, cells):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([("id", "text"), *enumerate(cells)])
    assert [row["text"] for _, row in parse_table(text.getvalue(), "a", ["id", "text"])] == cells

"""The one place that reads users' files, however they were saved."""

from htp_core.files.records import parse_json, parse_records, read_records
from htp_core.files.tables import parse_table, plain_number, read_table
from htp_core.files.text import check_length, decode, folded, plain_punctuation, read_bytes, read_text, unpack

__all__ = [
    "check_length",
    "decode",
    "folded",
    "parse_json",
    "parse_records",
    "parse_table",
    "plain_number",
    "plain_punctuation",
    "read_bytes",
    "read_records",
    "read_table",
    "read_text",
    "unpack",
]

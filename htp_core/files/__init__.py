"""The one place that reads users' files, however they were saved."""

from htp_core.files.records import parse_json, parse_records, read_records
from htp_core.files.tables import column_name, parse_table, plain_number, read_table
from htp_core.files.text import check_length, decode, folded, plain_punctuation, read_bytes, read_text, unpack

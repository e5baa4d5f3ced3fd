"""The one place that reads users' files, however they were saved."""

from htp_core.files.records import (
    is_json_like,
    parse_json,
    parse_records,
    parse_rows,
    read_data,
    read_records,
    unpack_data,
)
from htp_core.files.tables import column_name, parse_table, plain_number, read_table, table_rows
from htp_core.files.text import (
    check_length,
    decode,
    folded,
    plain_punctuation,
    read_bytes,
    read_text,
    unpack,
    visible_files,
)
from htp_core.files.unusable import Unusable, attempt, remarks_on, required, some_usable, usable

"""Parquet, as the JSON that holds the same rows."""

import io
import json
from collections.abc import Iterator
from typing import Any

from htp_core import limits
from htp_core.errors import InputError

PARQUET_MAGIC = b"PAR1"
_ROWS_AT_ONCE = 16
"""Few, because a text that is stored once may fill every row."""


def parquet_as_json(data: bytes, name: str, most: int = limits.UNPACKED_BYTES) -> bytes:
    """A list with an object for each row. A date becomes text, and NaN becomes null."""
    import pyarrow

    rows, size = [], 0
    try:
        for row in _rows(data, name, most):
            rows.append(json.dumps(_plain(row), ensure_ascii=False, default=str).encode())
            size += len(rows[-1])
            _check_size(size, name, most)
    except InputError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{name}: the Parquet file is damaged or cut short ({str(error).strip()[:200]})") from error
    return b"[" + b",".join(rows) + b"]"


def _rows(data: bytes, name: str, most: int) -> Iterator[dict[str, Any]]:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(io.BytesIO(data))
    groups = [file.metadata.row_group(at) for at in range(file.num_row_groups)]
    _check_size(sum(group.total_byte_size for group in groups), name, most)
    if file.metadata.num_rows > limits.LINES:
        raise InputError(f"{name}: more rows than the limit of {limits.LINES:,}.")
    if sum(group.column(at).num_values for group in groups for at in range(group.num_columns)) > limits.VALUES:
        raise InputError(f"{name}: more values than the limit of {limits.VALUES:,}.")
    for batch in file.iter_batches(_ROWS_AT_ONCE, use_threads=False):
        yield from batch.to_pylist(maps_as_pydicts="strict")


def _check_size(size: int, name: str, most: int) -> None:
    if size > most:
        raise InputError(f"{name}: unpacks to more than the limit of {most // limits.MEGABYTE} MB.")


def _plain(value: Any, nested: bool = False) -> Any:
    """Parquet gives an object within a cell the keys of all the others in its column. Those are dropped again."""
    if isinstance(value, dict):
        return {str(key): _plain(each, True) for key, each in value.items() if each is not None or not nested}
    if isinstance(value, list):
        return [_plain(each, True) for each in value]
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return None if value != value else value

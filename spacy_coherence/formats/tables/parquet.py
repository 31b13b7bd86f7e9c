"""Reading Parquet, a few rows at a time."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from ...support.errors import CoherenceError
from ...support.extras import import_extra
from ..record import Header, Record
from .columns import distinct, find_column, value_at

_BATCH_ROWS = 256


def library() -> Any:
    import_extra("pyarrow.parquet", "The format .parquet", "formats")
    return import_extra("pyarrow", "The format .parquet", "formats")


class ArrowRow(Mapping[str, Any]):
    """A row that stays in its batch, from where it can be written again with all its types."""

    def __init__(self, batch: Any, index: int, names: list[str]) -> None:
        self.batch, self.index, self._names = batch, index, names

    def __getitem__(self, name: str) -> Any:
        if name not in self._names:
            raise KeyError(name)
        return python_value(self.batch.column(self._names.index(name))[self.index])

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def python_value(cell: Any) -> Any:
    try:
        return cell.as_py()
    except UnicodeDecodeError as error:
        return error.object.decode("utf-8", "replace")
    except (ValueError, OverflowError):
        # Python's times have no nanoseconds, and end with the year 9999.
        kinds = library().types
        if kinds.is_struct(cell.type):
            return {name: python_value(part) for name, part in cell.items()}
        if kinds.is_nested(cell.type):
            return list(map(python_value, cell.values))
        return cell.cast("string").as_py()


def read_parquet(file: BinaryIO, name: str, column: str) -> Iterator[Record]:
    reader = _open_parquet(file)
    header = Header(distinct(reader.schema_arrow.names))
    is_path = find_column(header.names, column) is None
    head, _, path = column.partition(".") if is_path else (column, "", "")
    place = find_column(header.names, head)
    if place is None:
        raise CoherenceError(
            f"it has no column '{column}'. Name one of {header.names[:10]} with --text-column"
        )
    size = file.seek(0, 2) / max(reader.metadata.num_rows, 1)
    number = 0
    for batch in reader.iter_batches(_BATCH_ROWS, use_threads=False):
        for index, cell in enumerate(batch.column(place)):
            number += 1
            columns = ArrowRow(batch, index, header.names)
            record = Record(name, number, columns=columns, unit="row", header=header, size=size)
            try:
                text = value_at(cell.as_py(), path) if path else cell.as_py()
                # Hive and Impala leave their strings unmarked.
                text = text.decode() if isinstance(text, bytes) else text
            except ValueError:
                record.error = f"the field '{column}' is not UTF-8. Write it again as that"
            else:
                record.text = text if isinstance(text, str) else ""
                record.error = (
                    None if record.text == text else f"the field '{column}' is not a string"
                )
            yield record


def blank_record(path: Path) -> Record:
    """What a file without rows would have had."""
    schema = _open_parquet(path).schema_arrow
    batch = library().RecordBatch.from_pylist([], schema=schema)
    return Record(str(path), columns=ArrowRow(batch, 0, distinct(schema.names)))


def _open_parquet(file: Any) -> Any:
    """Spark's INT96 time stamps reach beyond the year 2262, where nanoseconds wrap round.
    They are read as microseconds, unless that would lose digits and nanoseconds would not."""
    coarse, fine = (
        library().parquet.ParquetFile(
            file, pre_buffer=False, buffer_size=1 << 20, coerce_int96_timestamp_unit=unit
        )
        for unit in ("us", "ns")
    )
    pairs = zip(coarse.schema_arrow, fine.schema_arrow, strict=True)
    stamps = [a.name for a, b in pairs if a.type != b.type and not a.type.num_fields]
    largest_loss = 0
    for name in stamps:
        batches = (r.iter_batches(columns=[name], use_threads=False) for r in (coarse, fine))
        for a, b in zip(*batches, strict=True):
            micro, nano = (x[0].cast("int64").fill_null(0).to_numpy() for x in (a, b))
            if (nano // 1000 != micro).any():
                return coarse
            largest_loss = max(largest_loss, (nano % 1000).max(initial=0))
    return fine if largest_loss else coarse

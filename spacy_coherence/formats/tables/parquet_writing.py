"""Writing Parquet. Columns that came from Parquet keep their types and their metadata."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..record import Record
from ..spool import Spool
from .columns import beside, distinct
from .json_values import to_text
from .parquet import ArrowRow, library, python_value

_BATCH_ROWS = 256
_GROUP_BYTES = 16 << 20
_TYPES = {float: "float64", int: "int64", str: "large_string"}
_SPARK_TYPES = {float: "double", int: "long", str: "string"}
_SPARK = b"org.apache.spark.sql.parquet.row.metadata"


class ParquetRows:
    """Rows wait in a spool, since a later one may bring a new column or a wider type."""

    def __init__(self, spool: Spool, like: Record | None, ours: Mapping[str, type]) -> None:
        self._arrow, self._spool, self._ours = library(), spool, ours
        self._pending: list[tuple[Mapping[str, Any], Mapping[str, Any]]] = []
        # By name, the forms that a column has had, and in how many batches.
        self._fields: defaultdict[str, Counter[Any]] = defaultdict(Counter)
        self._batches, self._metadata = 0, None
        if like and isinstance(like.columns, ArrowRow):
            self._note(self._renamed(like.columns.batch.schema.empty_table()))
            self._metadata = _metadata(like.columns.batch.schema, ours)
        elif like:
            self._note(self._renamed(self._from_values([like.columns])))

    def add(self, record: Record, ours: Mapping[str, Any]) -> None:
        if self._pending and (
            len(self._pending) == _BATCH_ROWS
            or _batch_of(self._pending[0][0]) is not _batch_of(record.columns)
        ):
            self._flush()
        self._pending.append((record.columns, ours))

    def write(self, path: Path) -> None:
        self._flush()
        fields = list(map(self._widest, self._fields))
        fields += [(name, _TYPES[kind]) for name, kind in self._ours.items()]
        schema = self._arrow.schema(fields, self._metadata)
        with self._arrow.parquet.ParquetWriter(path, schema) as writer:
            for tables in self._groups(schema):
                writer.write_table(self._arrow.concat_tables(tables))

    def _flush(self) -> None:
        if not self._pending:
            return
        arrow, rows = self._arrow, [row for row, _ in self._pending]
        if isinstance(rows[0], ArrowRow):
            slices = [row.batch.slice(row.index, 1) for row in rows]  # type: ignore[attr-defined]
            table = self._renamed(arrow.Table.from_batches(slices).combine_chunks())
        else:
            table = self._renamed(self._from_values(rows))
        self._note(table)
        columns = dict(zip(table.column_names, table.columns, strict=True))
        for name, kind in self._ours.items():
            values = [ours.get(name) for _, ours in self._pending]
            columns[name] = arrow.array(map(_storable, values), _TYPES[kind])
        table = arrow.table(columns)
        sink = arrow.BufferOutputStream()
        with arrow.ipc.new_stream(sink, table.schema) as stream:
            stream.write_table(table)
        self._spool.append(sink.getvalue().to_pybytes())
        self._pending = []

    def _from_values(self, rows: list[Mapping[str, Any]]) -> Any:
        names = dict.fromkeys(name for row in rows for name in row)
        return self._arrow.table({n: self._array([row.get(n) for row in rows]) for n in names})

    def _array(self, values: list[Any]) -> Any:
        """Objects, whose fields may differ from row to row, and mixed types become text."""
        with suppress(self._arrow.ArrowException, ValueError, OverflowError, TypeError):
            array = self._arrow.array(values)
            if "struct" not in str(array.type):
                return array
        return self._as_text(values)

    def _as_text(self, values: list[Any]) -> Any:
        texts = [None if value is None else _storable(to_text(value)) for value in values]
        return self._arrow.array(texts, "string")

    def _renamed(self, table: Any) -> Any:
        names = beside(distinct(table.column_names), self._ours)
        fields = [field.with_name(name) for field, name in zip(table.schema, names, strict=True)]
        return self._arrow.table(table.columns, schema=self._arrow.schema(fields))

    def _note(self, table: Any) -> None:
        self._batches += 1
        for field in table.schema:
            self._fields[field.name][field] += 1

    def _widest(self, name: str) -> Any:
        """The field that holds all of a column's values. Where no type does, they become text."""
        arrow, forms = self._arrow, self._fields[name]
        nulls = [arrow.field(name, "null")] * (forms.total() < self._batches)
        try:
            schemas = [arrow.schema([field]) for field in (*forms, *nulls)]
            return arrow.unify_schemas(schemas, promote_options="permissive")[0]
        except arrow.ArrowException:
            return arrow.field(name, "string")

    def _groups(self, schema: Any) -> Iterator[list[Any]]:
        group, size = [], 0
        for data in self._spool:
            table = self._arrow.ipc.open_stream(data).read_all()
            columns = [self._column(table, field) for field in schema]
            group.append(self._arrow.table(columns, schema=schema))
            size += len(data)
            if size > _GROUP_BYTES:
                yield group
                group, size = [], 0
        yield from [group] if group else []

    def _column(self, table: Any, field: Any) -> Any:
        if field.name not in table.column_names:
            return self._arrow.nulls(len(table), field.type)
        column = table[field.name]
        if column.type == field.type:
            return column
        if field.type == "string":
            return self._as_text(list(map(python_value, column)))
        return column.cast(field.type, safe=False)


def _batch_of(row: Mapping[str, Any]) -> Any:
    return row.batch if isinstance(row, ArrowRow) else None


def _storable(value: Any) -> Any:
    return value.encode("utf-8", "backslashreplace").decode() if isinstance(value, str) else value


def _metadata(schema: Any, ours: Mapping[str, type]) -> dict[bytes, bytes] | None:
    """pandas, Hugging Face and Spark describe columns by name, and Spark reads no others."""
    metadata = dict(schema.metadata or {})
    renamed = {
        a: b for a, b in zip(schema.names, beside(schema.names, ours), strict=True) if a != b
    }

    def for_pandas(content: Any) -> None:
        for column in content["columns"]:
            if (name := renamed.get(column.get("field_name", column["name"]))) is not None:
                column.update(name=name, field_name=name)
        content["index_columns"] = [
            renamed.get(c, c) if isinstance(c, str) else c for c in content["index_columns"]
        ]

    def for_hugging_face(content: Any) -> None:
        info = content["info"]
        info["features"] = {renamed.get(n, n): kind for n, kind in info["features"].items()}

    def for_spark(content: Any) -> None:
        for field in content["fields"]:
            field["name"] = renamed.get(field["name"], field["name"])
        content["fields"] += [
            {"name": name, "type": _SPARK_TYPES[kind], "nullable": True, "metadata": {}}
            for name, kind in ours.items()
        ]

    updates = {b"pandas": for_pandas, b"huggingface": for_hugging_face} if renamed else {}
    for key, update in (updates | ({_SPARK: for_spark} if ours else {})).items():
        with suppress(LookupError, ValueError, TypeError, AttributeError):
            content = json.loads(metadata[key])
            update(content)
            metadata[key] = json.dumps(content).encode()
    return metadata or None

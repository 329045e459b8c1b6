"""Read a Parquet file, whose columns come with names and types."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from kmeans_core.tables.options import Findings
from kmeans_core.tables.phrases import duration_text
from kmeans_core.tables.reading.formats import check_unpacked_size
from kmeans_core.tables.reading.grid import TEXT, check_size


def read_parquet(content: bytes, found: Findings) -> pa.Table:
    """Return columns that each hold plain numbers or text."""
    try:
        metadata = pyarrow.parquet.read_metadata(pa.BufferReader(content))
        check_size(metadata.num_rows, metadata.num_columns)
        found.expect(metadata.num_rows, metadata.num_columns, 0)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        check_unpacked_size(sum(group.total_byte_size for group in groups))
        # Repeated values are stored once, so the true size shows only as they are read.
        every_column = range(metadata.num_columns)
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(content), read_dictionary=every_column)
        batches, size = [], 0
        for batch in file.iter_batches(batch_size=2**14):
            batches.append(batch)
            more = sum(map(_unpacked_size, batch.columns))
            check_unpacked_size(size := size + more)
            found.expect(0, 0, more)
        table = pa.Table.from_batches(batches, file.schema_arrow)
        return pa.table([_plain(column) for column in table.columns], names=table.column_names)
    except (pa.ArrowException, OSError, UnicodeError):
        raise ValueError("The Parquet file is damaged. Save it again.") from None


def _unpacked_size(column: pa.Array) -> int:
    if not pa.types.is_dictionary(column.type):
        return int(column.nbytes)
    return int(pc.sum(pc.binary_length(column.dictionary).take(column.indices)).as_py() or 0)


def _plain(column: pa.ChunkedArray) -> pa.Array:
    if pa.types.is_integer(column.type) or pa.types.is_float64(column.type):
        return column.combine_chunks()
    if pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        return column.cast(TEXT).cast(pa.float64()).combine_chunks()  # so a 32-bit 5.1 stays 5.1
    if pa.types.is_duration(column.type):
        return pa.array(
            [cell if cell is None else duration_text(cell) for cell in column.to_pylist()], TEXT
        )
    try:
        return column.cast(TEXT).combine_chunks()
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # lists, records and raw bytes
        return pa.array([None if cell is None else str(cell) for cell in column.to_pylist()], TEXT)

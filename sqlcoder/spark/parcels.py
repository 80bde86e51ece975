"""Tables travel between tasks as parcels: Spark rows that each hold many of ours, compressed.

Spark then shuffles a few large values, and spends no time on single postings.
"""

from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError

PARCELS = pa.schema({"piece": pa.int32(), "name": pa.string(), "content": pa.binary()})
LOT_BYTES = 32_000_000
PIECE = "sqlcoder_piece"  # the column that says where a row goes
PROBLEM = "problem"  # the name of a parcel that holds a message about bad input
_COMPRESSED = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)


def lots(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Batches put together, to a size that is worth a statement and is quick to hold."""
    held, n_bytes = [], 0
    for batch in batches:
        held.append(batch)
        n_bytes += batch.nbytes
        if n_bytes >= LOT_BYTES:
            yield pa.Table.from_batches(held)
            held, n_bytes = [], 0
    if held:
        yield pa.Table.from_batches(held)


def pack(name: str, rows: pa.Table, own_piece: int) -> pa.RecordBatch:
    """A parcel for each value of the column `PIECE`. Rows without that column stay in their own."""
    parts = _by_piece(rows) if PIECE in rows.column_names else {own_piece: rows}
    return pa.record_batch([list(parts), [name] * len(parts), list(map(_as_bytes, parts.values()))], PARCELS)


def pack_problem(error: InputError) -> pa.RecordBatch:
    return pa.record_batch([[0], [PROBLEM], [str(error).encode()]], PARCELS)


def unpack(content: bytes | pa.Buffer) -> Iterator[pa.RecordBatch]:
    return iter(pa.ipc.open_stream(content, options=pa.ipc.IpcReadOptions(use_threads=False)))


def opened(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[str, pa.Buffer]]:
    """Each parcel's name and content. A problem that an earlier task met is raised."""
    for batch in batches:
        for name, content in zip(batch["name"].to_pylist(), batch["content"], strict=True):
            if name == PROBLEM:
                raise InputError(content.as_py().decode())
            yield name, content.as_buffer()


def _by_piece(rows: pa.Table) -> dict[int, pa.Table]:
    pieces, parts, start = rows[PIECE], {}, 0
    ordered = rows.drop_columns(PIECE).combine_chunks().take(pc.sort_indices(pieces.combine_chunks()))
    for piece, n_rows in sorted(tuple(each.values()) for each in pc.value_counts(pieces).to_pylist()):
        parts[piece] = ordered.slice(start, n_rows)
        start += n_rows
    return parts


def _as_bytes(rows: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, rows.schema, options=_COMPRESSED) as writer:
        writer.write_table(rows)
    return sink.getvalue().to_pybytes()

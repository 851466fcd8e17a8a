"""Reads and writes PGN, a game at a time, so that a file of any size fits in memory."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from ._odwar import Reader, Record
from ._types import PgnError, Ply

__all__ = ["PgnError", "Ply", "Record", "read", "write"]

_CHUNK_SIZE = 1 << 16


def read(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    rules: str | None = None,
    encoding: str | None = None,
    on_error: Callable[[PgnError], object] | None = None,
) -> Iterator[Record]:
    """Yields the games of a file, which is given by its path or is open already.

    `rules` is for games that have no `Rules` tag. Bytes are decoded by their byte-order mark, else
    as `encoding`, else as UTF-8. A bad game raises PgnError; with `on_error`, that function is
    given the error instead, and reading continues. Invalid bytes always raise PgnError, because
    nothing after them is read.

    >>> from io import StringIO
    >>> [record] = read(StringIO("1. e3 {Quiet.} Nf6 *"), rules="shatranj")
    >>> [(ply.move, ply.comment) for ply in record.main_line()]
    [('e2e3', 'Quiet.'), ('g8f6', '')]
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read(file, rules=rules, encoding=encoding, on_error=on_error)
        return

    def read_chunk() -> bytes:
        chunk = source.read(_CHUNK_SIZE)
        return chunk.encode() if isinstance(chunk, str) else chunk

    is_text = isinstance(source.read(0), str)
    if is_text and encoding is not None:
        raise ValueError("a text file has its own encoding; open it in binary, or give its path")
    for game in Reader(read_chunk, rules, "utf-8" if is_text else encoding):
        if isinstance(game, Record):
            yield game
        elif on_error is None:
            raise game
        else:
            on_error(game)


def write(records: Iterable[Record], file: IO[str]) -> None:
    """Writes games to an open text file, each as soon as it is yielded.

    >>> import sys
    >>> write([Record(Game("shatranj"))], sys.stdout)  # doctest: +ELLIPSIS
    [Event "?"]
    ...
    """
    for record in records:
        if not isinstance(record, Record):
            raise TypeError(f"expected a Record, not {type(record).__name__}; try Record(game)")
        file.write(str(record))


def _unpickle(text: str) -> Record:
    """Stored pickles name this function."""
    return next(read(io.StringIO(text)))

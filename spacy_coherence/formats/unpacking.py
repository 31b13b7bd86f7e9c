"""Compressed files and zip archives, within a limit on what they unpack to."""

import gzip
import io
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO

from ..support.errors import CoherenceError
from ..support.extras import import_extra
from .file_names import suffixes_of

ALLOWANCE = 50_000_000
RATIO = 100
# The markup in a zip archive takes many times its size in memory.
ZIP_ALLOWANCE = 10_000_000
_CHUNK = 1 << 20
_WIDEST_WINDOW = 31  # bits, as `zstd --long=31` writes


class _Damaged(CoherenceError):
    pass


class _Reader(io.RawIOBase):
    """A stream made of a function that reads. It counts its bytes."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read, self.count = read, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        self.count += len(data)
        return len(data)


def peek(stream: BinaryIO, size: int) -> tuple[bytes, BinaryIO]:
    """The first bytes, and a stream that still has them."""
    head = stream.read(size)
    if stream.seekable():
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    again = io.BytesIO(head)
    return head, io.BufferedReader(_Reader(lambda n: again.read(n) or stream.read(n)))


def unpacked(stream: BinaryIO) -> BinaryIO:
    """The content of a gzip or Zstandard stream. Any other is passed on."""
    head, stream = peek(stream, ALLOWANCE // RATIO)
    if not head.startswith((b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
        return stream
    is_gzip = head[0] == 0x1F
    # A trial on the opening refuses a bomb before any of it is scored.
    with suppress(_Damaged), _unpacking(io.BytesIO(head), is_gzip) as trial:
        while trial.read(_CHUNK):
            pass
    return _unpacking(stream, is_gzip)


def _unpacking(stream: BinaryIO, is_gzip: bool) -> BinaryIO:
    packed = _Reader(stream.read)
    if is_gzip:
        unpack, damage = gzip.GzipFile(fileobj=packed).read1, zlib.error
    else:
        zstd = _zstd()
        options = {zstd.DecompressionParameter.window_log_max: _WIDEST_WINDOW}
        unpack, damage = zstd.ZstdFile(packed, options=options).read1, zstd.ZstdError

    def read(size: int) -> bytes:
        try:
            data = unpack(min(size, _CHUNK))
        except (OSError, EOFError, damage) as error:
            raise _Damaged("it is damaged or cut short. Fetch or compress it again") from error
        _check_size(content.count + len(data), packed.count, ALLOWANCE)
        return data

    content = _Reader(read)
    return io.BufferedReader(content)


def packing(file: BinaryIO, compression: str) -> IO[bytes]:
    """A stream that writes to `file`, compressed as the suffix says."""
    if compression == ".gz":
        return gzip.GzipFile("", "wb", 6, file, mtime=0)  # type: ignore[return-value]
    return _zstd().ZstdFile(file, "w") if compression else file


def check_packing(name: str | Path) -> None:
    if suffixes_of(name)[1] == ".zst":
        _zstd()


@contextmanager
def seekable(stream: BinaryIO) -> Iterator[BinaryIO]:
    if stream.seekable():
        yield stream
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def checked_members(stream: BinaryIO) -> dict[str, int]:
    """The sizes of a zip archive's files, by name."""
    size = stream.seek(0, io.SEEK_END)
    with zipfile.ZipFile(stream) as archive:
        _check_size(sum(member.file_size for member in archive.infolist()), size, ZIP_ALLOWANCE)
        # This also shows that the sizes are true.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(f"{damaged} has the wrong checksum")
        return {member.filename: member.file_size for member in archive.infolist()}


def _check_size(content: int, packed: int, allowance: int) -> None:
    if content > max(allowance, RATIO * packed):
        raise CoherenceError(
            f"it unpacks to more than {allowance // 10**6} MB and {RATIO} times its size. "
            "If you trust it, unpack it or save it as plain text"
        )


def _zstd() -> Any:
    package = "compression" if sys.version_info >= (3, 14) else "backports"
    return import_extra(f"{package}.zstd", "Zstandard", "formats")

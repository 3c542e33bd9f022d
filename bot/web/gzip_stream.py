"""A gzip stream whose pieces are compressed each on its own, so that an open page keeps no compressor."""

import struct

from isal import isal_zlib

_HEADER = bytes.fromhex("1f8b08000000000000ff")
_LAST_BLOCK = bytes.fromhex("0300")


class GzipStream:
    def __init__(self) -> None:
        self._start, self._checksum, self._size = _HEADER, 0, 0

    def piece(self, data: bytes) -> bytes:
        start, self._start = self._start, b""
        self._checksum, self._size = isal_zlib.crc32(data, self._checksum), self._size + len(data)
        packer = isal_zlib.compressobj(wbits=-isal_zlib.MAX_WBITS)
        return start + packer.compress(data) + packer.flush(isal_zlib.Z_SYNC_FLUSH)

    def end(self) -> bytes:
        return self._start + _LAST_BLOCK + struct.pack("<II", self._checksum, self._size % 2**32)

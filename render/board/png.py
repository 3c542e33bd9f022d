"""A palette picture that is drawn straight into the rows of its PNG file.

`Image.save` would take several times as long as all the rest of a board, and Pillow offers no other
compressor. ISA-L makes a file of the same size in a quarter of the time.
"""

import struct
from collections.abc import Callable

from isal import isal_zlib
from PIL import Image

from render.board.palette import PALETTE

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOR = 8, 3


def _chunk(kind: bytes, data: bytes = b"") -> tuple[bytes, ...]:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)


class Canvas:
    """`picture` shares its memory with the rows, so that no pixel is copied on the way to the compressor."""

    def __init__(self, size: tuple[int, int], rows: bytearray) -> None:
        """Each row begins with a zero, for "not filtered". Pillow wants one more byte after the last."""
        self._rows = rows
        pixels = memoryview(rows)[1:]
        self.picture = Image.frombuffer("P", size, pixels, "raw", "P", size[0] + 1, 1)  # type: ignore[arg-type]
        self.picture.readonly = 0  # Or Pillow would draw on a copy.
        self.picture.putpalette(PALETTE)

    @classmethod
    def of(cls, picture: Image.Image) -> "Canvas":
        # Cropping beyond an edge adds zeros.
        return cls(picture.size, bytearray(picture.crop((-1, 0, *picture.size)).tobytes() + b"\0"))

    def copy(self) -> "Canvas":
        return Canvas(self.picture.size, self._rows.copy())

    def packed(self) -> Callable[[], "Canvas"]:
        """Makes copies, more slowly than `copy`, and takes a twentieth of the memory."""
        size, rows = self.picture.size, isal_zlib.compress(self._rows)
        return lambda: Canvas(size, bytearray(isal_zlib.decompress(rows)))

    def as_png(self) -> bytes:
        return b"".join(
            (
                _SIGNATURE,
                *_chunk(b"IHDR", struct.pack(">IIBBxxx", *self.picture.size, _BITS, _PALETTE_COLOR)),
                *_chunk(b"PLTE", PALETTE),
                *_chunk(b"IDAT", isal_zlib.compress(memoryview(self._rows)[:-1])),
                *_chunk(b"IEND"),
            )
        )

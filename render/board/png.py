"""A palette picture as a PNG file.

`Image.save` would take twice as long as all the rest of a board, and Pillow offers no other compressor.
ISA-L makes a file of the same size in a quarter of the time.
"""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOR = 8, 3


def _chunk(kind: bytes, data: bytes = b"") -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))


def as_png(picture: Image.Image) -> bytes:
    palette = picture.getpalette()
    assert picture.mode == "P" and palette
    # Each row begins with a zero, for "not filtered", and cropping beyond an edge adds zeros.
    rows = picture.crop((-1, 0, *picture.size)).tobytes()
    chunks = (
        _chunk(b"IHDR", struct.pack(">IIBBxxx", *picture.size, _BITS, _PALETTE_COLOR)),
        _chunk(b"PLTE", bytes(palette)),
        _chunk(b"IDAT", isal_zlib.compress(rows)),
        _chunk(b"IEND"),
    )
    return _SIGNATURE + b"".join(chunks)

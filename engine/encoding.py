"""Which encoding an editor gave a file."""

from charset_normalizer import from_bytes

# What Windows editors call "ANSI" is cp1252, and PowerShell writes UTF-16.
_USUAL = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]


def encoding_of(data: bytes) -> str:
    """A codec that also drops a byte order mark. Raises UnicodeError if the bytes are not text."""
    # Tokens and paths are not prose, so no reading is ruled out for looking messy.
    matches = from_bytes(data, cp_isolation=_USUAL, threshold=1.0)
    if not matches:
        raise UnicodeError("it is not text in UTF-8, UTF-16 or Windows-1252")
    # On a lone € the ranking puts cp1252 first, and a misread path would start an empty database.
    return "utf_8_sig" if any("utf_8" in m.could_be_from_charset for m in matches) else matches[0].encoding

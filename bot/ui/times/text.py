"""What every reader of a typed time does first."""

import unicodedata

from engine.names import LONGEST

OFF = ("off", "none", "never", "no", "0", "disable", "disabled", "clear")


def tidy(text: str) -> str:
    """Lower case, with plain digits, spaces and dashes, and without quotes or a closing period."""
    text = unicodedata.normalize("NFKC", " ".join(text.split())[:LONGEST]).lower()
    plain = "".join("-" if unicodedata.category(char) == "Pd" or char == "−" else char for char in text)
    return plain.strip(" `\"'“”").rstrip(" `\"'“”.!")

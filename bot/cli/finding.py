"""One line of what `pandemic-bot doctor` says."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "?", "FIX"]
    """Only FIX fails the check."""
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<3}  {self.text}"

"""Lengths of time, such as `90s` or `1 day, 12 hours`."""

import math
import re

from timelength import English, FailureFlags, ParserSettings, TimeLength

from bot.host.options import DAY, HOUR, MINUTE
from bot.ui.times.text import OFF, tidy
from engine.language import _, ngettext
from engine.refusal import Refusal

SHORTEST, LONGEST = 10, 14 * DAY
_STRICT = English(flags=FailureFlags.ALL, settings=ParserSettings(assume_scale="NEVER"))
_WORDINGS = {
    r"(?<=\d),(?=\d)": ".",
    r"(?<=\dh)[0-5]\d$": r"\g<0>m",
    r"and a half ([a-z]+)$": r"\1, 0.5 \1",
    r"([a-z]+) and a half$": r"\1, 0.5 \1",
}
# timelength would drop a minus sign, and take 1:30 for a minute and a half.
_UNCLEAR = re.compile(r"-\s*[\d.]|:")


def duration(text: str) -> int | None:
    """In seconds: 0 for off, and None for the pace's own default."""
    text = tidy(text)
    if text in OFF:
        return 0
    if text == "default":
        return None
    seconds = seconds_in(text)
    if seconds is None:
        raise Refusal(
            _("Give a time such as `90s`, `30 minutes`, `12h` or `2 days`; or `off`, or `default`.")
        )
    if not SHORTEST <= seconds <= LONGEST:
        shortest, longest = duration_text(SHORTEST), duration_text(LONGEST)
        raise Refusal(
            _("Give a time from {shortest} to {longest}, or `off`.", shortest=shortest, longest=longest)
        )
    return round(seconds)


def seconds_in(text: str) -> float | None:
    for wording, plain in _WORDINGS.items():
        text = re.sub(wording, plain, text)
    try:
        found = TimeLength(text, locale=_STRICT).result
    except OverflowError:
        return math.inf
    except (ValueError, TypeError, AssertionError):  # It trips over some nonsense, such as "4 of 5".
        return None
    return found.seconds if found.success and not _UNCLEAR.search(text) else None


def duration_text(seconds: int) -> str:
    if seconds % DAY == 0:
        return ngettext("{n} day", "{n} days", seconds // DAY)
    if seconds % HOUR == 0:
        return ngettext("{n} hour", "{n} hours", seconds // HOUR)
    if seconds % MINUTE == 0:
        return ngettext("{n} minute", "{n} minutes", seconds // MINUTE)
    return ngettext("{n} second", "{n} seconds", seconds)

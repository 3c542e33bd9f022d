"""Times as people type them: durations, quiet hours and time zones."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.host.options import DAY, HOUR, MINUTE
from engine.names import fold
from engine.refusal import Refusal
from render.words import counted

SHORTEST, LONGEST = 10, 14 * DAY
_OFF = ("off", "none", "never", "no", "0")
_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_AMOUNT = (
    r"([0-9]{1,7}(?:[.,][0-9]{1,3})?) ?(d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) ?"
)
_TIME = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(am|pm|h)?"


def _tidy(text: str) -> str:
    return " ".join(text[:100].lower().split())


def duration(text: str) -> int | None:
    """In seconds: 0 for off, and None for the pace's own default."""
    text = _tidy(text)
    if text in _OFF:
        return 0
    if text == "default":
        return None
    if not re.fullmatch(f"(?:{_AMOUNT})+", text):
        raise Refusal("Give a time such as `90s`, `30 minutes`, `12h` or `2 days`; or `off`, or `default`.")
    units = {name[0]: seconds for name, seconds in _UNITS.items()}
    total = sum(
        float(number.replace(",", ".")) * units[unit[0]] for number, unit in re.findall(_AMOUNT, text)
    )
    if not SHORTEST <= total <= LONGEST:
        raise Refusal(f"Give a time from {duration_text(SHORTEST)} to {duration_text(LONGEST)}, or `off`.")
    return round(total)


def duration_text(seconds: int) -> str:
    name, unit = next((name, unit) for name, unit in _UNITS.items() if seconds % unit == 0)
    return counted(seconds // unit, name)


def quiet_hours(text: str) -> tuple[int, int] | None:
    """From and until, in minutes after midnight."""
    text = _tidy(text)
    if text in _OFF:
        return None
    match = re.fullmatch(f"(?:from )?{_TIME} ?(?:-|–|—|to|until) ?{_TIME}", text)
    times = [_minutes(*match.groups()[first : first + 3]) for first in (0, 3)] if match else []
    if not times or times[0] is None or times[1] is None or times[0] == times[1]:
        raise Refusal(
            "Give quiet hours as two different times, such as `22:00-07:00` or `10pm-7am`; or `off`."
        )
    return times[0], times[1]


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    twelve = half in ("am", "pm")
    if int(hour) > (12 if twelve else 24):
        return None
    hours = int(hour) % 12 + 12 * (half == "pm") if twelve else int(hour) % 24
    return hours * 60 + int(minute or 0)


@cache
def _zones() -> dict[str, str]:
    """By their whole names and by their cities. A folded name has no sign, so offsets are left out."""
    names = sorted(
        name for name in available_timezones() if not re.search(r"[+-]\d|^localtime|^Factory", name)
    )
    return {fold(name.rsplit("/")[-1]): name for name in reversed(names)} | {
        fold(name): name for name in names
    }


def zones_matching(text: str) -> list[str]:
    typed = fold(text[:100])
    return sorted({name for spelling, name in _zones().items() if typed in spelling})


def time_zone(text: str) -> str:
    offset = re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?0?([0-9]|1[0-4])(?::?00)?", _tidy(text))
    if offset and int(offset[1] + offset[2]) >= -12:  # These zones count the other way round.
        return f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"
    if name := _zones().get(fold(text[:100])):
        return name
    raise Refusal("I know no such time zone. Type a large city near you and pick from the list, or `UTC+2`.")


def zone_text(name: str) -> str:
    """An offset with the sign that people give it."""
    offset = re.fullmatch(r"Etc/GMT([+-])([0-9]+)", name)
    return f"UTC{'-' if offset[1] == '+' else '+'}{offset[2]}" if offset else name

"""When a challenge closes, such as `7 days` or `2030-06-30`."""

import re
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.chat.typed.durations import seconds_in
from bot.chat.typed.text import tidy
from bot.host.options import DAY, MINUTE
from engine.refusal import Refusal

_DATE = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)(?:[ t](\d\d?):(\d\d))?")


def closing_time(text: str, now: float, time_zone: str) -> float:
    """In Unix time. A date without a time of day lasts to its end."""
    moment = _moment(tidy(text), now, ZoneInfo(time_zone))
    if moment is None:
        raise Refusal("Give a date such as `2030-06-30` or `2030-06-30 18:00`, or a time such as `7 days`.")
    if not now + MINUTE <= moment <= now + 366 * DAY:
        raise Refusal("A challenge closes between a minute and a year from now.")
    return moment


def _moment(text: str, now: float, zone: ZoneInfo) -> float | None:
    if match := _DATE.fullmatch(text):
        year, month, day, *time = (int(part) for part in match.groups() if part)
        hour, minute, second = (*time, 0) if time else (23, 59, 59)
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second, tzinfo=zone).timestamp()
        return None
    seconds = seconds_in(text)
    return None if seconds is None else now + seconds

"""When a challenge closes, such as `7 days`, `tomorrow` or `2030-06-30 6pm`."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.host.options import DAY, MINUTE
from bot.ui.times.durations import seconds_in
from bot.ui.times.text import tidy
from engine.language import _, listed
from engine.refusal import Refusal

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_UNCLEAR = re.compile(r"^\d+(:\d+)?$|(\bat|today|tomorrow) \d\d?$|^-")
"""A lone number may be a day, an hour or a length. dateparser would drop the 6 of "tomorrow at 6"."""


def closing_time(text: str, now: float, time_zone: str) -> float:
    """In Unix time. A date without a time of day lasts to its end."""
    text = tidy(text)
    seconds = seconds_in(re.sub(r"^in | from now$", "", text))
    today = datetime.fromtimestamp(now, ZoneInfo(time_zone))
    moment = _date(text, today).timestamp() if seconds is None else now + seconds
    if not now + MINUTE <= moment <= now + 366 * DAY:
        raise Refusal(_("A challenge closes between a minute and a year from now."))
    return moment


def _date(text: str, now: datetime) -> datetime:
    text = re.sub(r"(at )?midnight", "23:59:59", text)
    dates = sorted({date for order in ("MDY", "DMY") if (date := _reading(text, now, order))})
    if not dates or _UNCLEAR.search(text):
        raise Refusal(
            _("Give a date such as `tomorrow`, `July 1` or `2030-06-30 6pm`, or a time such as `7 days`.")
        )
    if len(dates) > 1:
        choices = listed((f"`{date:%B} {date.day}`" for date in dates), "or")
        raise Refusal(_("Do you mean {choices}? Type the one that you mean.", choices=choices))
    if text.startswith("next") and dates[0].isocalendar()[:2] == now.isocalendar()[:2]:
        raise Refusal(_("That may be this week or the next. Give the date, such as `July 1`."))
    return dates[0]


def _reading(text: str, now: datetime, order: str) -> datetime | None:
    """Only one that names a day, and agrees with all of the text."""
    from dateparser.date import DateDataParser  # Slow to import, and seldom needed.

    settings = {
        "RELATIVE_BASE": now.replace(tzinfo=None),
        "PREFER_DATES_FROM": "future",
        "DATE_ORDER": order,
        "RETURN_TIME_AS_PERIOD": True,
    }
    found = DateDataParser(languages=["en"], settings=settings).get_date_data(text)
    date: datetime | None = found.date_obj
    if date is None or found.period not in ("day", "time"):
        return None
    if (date.month, date.day) == (now.month, now.day) and str(date.year) not in text:
        date = date.replace(year=now.year)  # To dateparser, today's date lies in the past.
    weekday, month = re.search(rf"\b({'|'.join(_WEEKDAYS)})", text), re.match(r"\d{4}\W(\d\d?)\W", text)
    if (weekday and weekday[1] != _WEEKDAYS[date.weekday()]) or (month and int(month[1]) != date.month):
        return None
    if date.tzinfo and not re.search(r"utc|gmt|\dz$|[+-]\d\d:?\d\d$", text):  # In July, is "EST" meant so?
        raise Refusal(
            _("Leave out the time zone, to use that of your `/preferences`, or give it as `UTC-5`.")
        )
    if found.period == "day":
        date = date.replace(hour=23, minute=59, second=59)
    return date.replace(tzinfo=date.tzinfo or now.tzinfo)

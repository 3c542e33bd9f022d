"""Quiet hours, such as `22:00-07:00` or `11-7`. Times of day are minutes after midnight."""

import re
from itertools import product
from typing import NamedTuple

from bot.ui.times.text import OFF, tidy
from engine.language import _, listed
from engine.refusal import Refusal

_HOUR, _NOON, _DAY = 60, 12 * 60, 24 * 60
_TIME = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(am|pm|h)?"
_RANGE = re.compile(f"(?:from |between )?{_TIME} ?(?:-+>?|~|→|to|until|'?till?|through|thru|and) ?{_TIME}")
_24_HOUR_STYLE = re.compile(r"\d ?h|\d\d[:.]?\d\d\D+\d\d[:.]?\d\d")
_WORDINGS = {
    r"(12 ?)?midnight": "12am",
    r"(12 ?)?(noon|midday)": "12pm",
    r" ?o['’]? ?clock": "",
    r"in the morning": "am",
    r"in the (afternoon|evening)": "pm",
    r"(?<=[0-9 ])([ap])(\.? ?m)?\b\.?": r"\1m",
}


class _Time(NamedTuple):
    readings: tuple[int, ...]
    """As on a 24-hour clock, and then, if it might be meant, twelve hours off."""
    has_half: bool
    """Whether it says am or pm."""


class _Span(NamedTuple):
    start: int
    end: int

    @property
    def hours(self) -> float:
        return (self.end - self.start) % _DAY / _HOUR

    @property
    def is_night(self) -> bool:
        evening_or_later = self.start >= 19 * _HOUR or self.start <= 5 * _HOUR
        return evening_or_later and 4 * _HOUR <= self.end <= _NOON and 4 <= self.hours <= 14

    @property
    def is_workday(self) -> bool:
        return 7 * _HOUR <= self.start < 10 * _HOUR and 15 * _HOUR <= self.end <= 18 * _HOUR

    def __str__(self) -> str:
        return f"`{_spoken(self.start)}-{_spoken(self.end)}`"


def quiet_hours(text: str) -> tuple[int, int] | None:
    """From and until. Where a missing am or pm leaves a doubt, the refusal lists the choices."""
    text = tidy(text)
    if text in OFF:
        return None
    for wording, plain in _WORDINGS.items():
        text = re.sub(wording, plain, text)
    match = _RANGE.fullmatch(text)
    start, end = (_time(*match.groups()[:3]), _time(*match.groups()[3:])) if match else (None, None)
    if not start or not end or start.readings == end.readings:
        raise Refusal(
            _("Give quiet hours as two different times, such as `22:00-07:00` or `10pm-7am`; or `off`.")
        )
    spans = [_Span(*pair) for pair in product(start.readings, end.readings)]
    on_24_hour_clock = len(spans) < 4 or bool(_24_HOUR_STYLE.search(text))
    has_half = start.has_half or end.has_half
    meant = _with_a_half(spans) if has_half else _without_halves(spans, on_24_hour_clock)
    if meant is None:
        choices = sorted((span for span in spans if span.hours), key=lambda span: span.hours)
        raise Refusal(
            _("Do you mean {choices}? Type the one that you mean.", choices=listed(map(str, choices), "or"))
        )
    return meant.start, meant.end


def _time(hour: str, minute: str | None, half: str | None) -> _Time | None:
    hours, minutes = int(hour), int(minute or 0)
    if half in ("am", "pm"):
        return _Time((hours % 12 * _HOUR + _NOON * (half == "pm") + minutes,), True) if hours <= 12 else None
    if hours > 24:
        return None
    written = hours % 24 * _HOUR + minutes
    certain = hours > 12 or hour.startswith("0")
    return _Time((written,) if certain else (written, (written + _NOON) % _DAY), False)


def _with_a_half(spans: list[_Span]) -> _Span:
    """`10pm-11` is a long night. `10-7am` and `1-5pm` are the shorter of their two readings."""
    written = spans[0]
    if written.is_night:
        return written
    return min((span for span in spans if span.hours), key=lambda span: span.hours)


def _without_halves(spans: list[_Span], on_24_hour_clock: bool) -> _Span | None:
    written = spans[0]
    if len(spans) == 1 or (on_24_hour_clock and 0 < written.hours <= 16):
        return written
    if any(span.is_workday for span in spans):
        return None
    return next((span for span in spans if span.is_night and span.hours <= 12), None)


def _spoken(time: int) -> str:
    hours, minutes = divmod(time, _HOUR)
    return f"{hours % 12 or 12}{f':{minutes:02}' if minutes else ''}{'am' if time < _NOON else 'pm'}"

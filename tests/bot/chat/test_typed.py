from contextlib import suppress
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.chat import typed
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90s", 90),
        (" 30 Minutes ", 1800),
        ("1h 30m", 5400),
        ("1,5h", 5400),
        ("2 days", 172800),
        ("OFF", 0),
        ("default", None),
    ],
)
def test_durations(text, seconds):
    assert typed.duration(text) == seconds


@pytest.mark.parametrize("text", ["", "12", "1 month", "-5m", "9s", "15d", "1e9s"])
def test_a_duration_that_is_unclear_or_out_of_range_is_refused(text):
    with pytest.raises(Refusal, match="Give a time"):
        typed.duration(text)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("22:00-07:00", (22, 7)),
        ("10PM to 7am", (22, 7)),
        ("from 23 until 24", (23, 0)),
        ("12am–6.30", (0, 6.5)),
    ],
)
def test_quiet_hours(text, hours):
    assert typed.quiet_hours(text) == (hours[0] * 60, hours[1] * 60)


@pytest.mark.parametrize("text", ["22", "7-7", "25-7", "13pm-7am", "22:60-7"])
def test_impossible_quiet_hours_are_refused(text):
    with pytest.raises(Refusal, match="two different times"):
        typed.quiet_hours(text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("são paulo", "America/Sao_Paulo"),
        ("europe/berlin", "Europe/Berlin"),
        ("gmt -05:00", "UTC-5"),
        ("+13", "UTC+13"),
    ],
)
def test_time_zones_are_shown_as_they_were_meant(text, shown):
    assert typed.zone_text(typed.time_zone(text)) == shown


def test_an_offset_keeps_its_sign():
    assert ZoneInfo(typed.time_zone("UTC+2")).utcoffset(None).total_seconds() == 7200


def test_any_text_gives_a_usable_value_or_a_refusal():
    rng = Random(0)
    pieces = [
        *"0123456789",
        *"-+:., /٣\0é",
        "12",
        "24",
        "9" * 200,
        "am",
        "pm",
        "h",
        "m",
        "days",
        "utc",
        "to",
        "../",
    ]
    for _ in range(10_000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 6)))
        with suppress(Refusal):
            seconds = typed.duration(text)
            assert not seconds or typed.duration(typed.duration_text(seconds)) == seconds
        with suppress(Refusal):
            assert all(0 <= minutes < 24 * 60 for minutes in typed.quiet_hours(text) or ())
        with suppress(Refusal):
            assert ZoneInfo(typed.time_zone(text))

import re
from contextlib import suppress
from datetime import datetime
from importlib.resources import files
from itertools import product
from random import Random
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.ui.times.closing import closing_time
from bot.ui.times.durations import duration, duration_text
from bot.ui.times.hours import quiet_hours
from bot.ui.times.zones import clock, time_zone, zone_offers, zone_text
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90s", 90),
        (" 30 Minutes ", 1800),
        ("1h 30m", 5400),
        ("1,5h", 5400),
        ("2 days", 172800),
        ("1 week", 604800),
        ("1 day, 12 hours", 129600),
        ("1 day and 12 hours.", 129600),
        ("30m 1h", 5400),
        ("1h30", 5400),
        ("half an hour", 1800),
        ("two days", 172800),
        ("a day and a half", 129600),
        ("one and a half hours", 5400),
        ("`12h`", 43200),
        ("OFF", 0),
        ("Off.", 0),
        ("default", None),
    ],
)
def test_durations(text, seconds):
    assert duration(text) == seconds


@pytest.mark.parametrize(
    "text",
    [
        "",
        "12",
        "1 month",
        "-5m",
        "9s",
        "15d",
        "1e9s",
        "1:30",
        "1-2 days",
        "2 days or so",
        ". h",
        "day4of 5 min",
        "-of e",
    ],
)
def test_a_duration_that_is_unclear_or_out_of_range_is_refused(text):
    with pytest.raises(Refusal, match="Give a time"):
        duration(text)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("22:00-07:00", (22, 7)),
        ("10PM to 7am", (22, 7)),
        ("from 23 until 24", (23, 0)),
        ("12am–6.30", (0, 6.5)),
        ("11-7", (23, 7)),
        ("10-7am", (22, 7)),
        ("12-8", (0, 8)),
        ("1-9", (1, 9)),
        ("11:30-7:00", (23.5, 7)),
        ("10:00-07:00", (22, 7)),
        ("midnight-8am", (0, 8)),
        ("3am till noon", (3, 12)),
        ("10 p.m. to 7 a.m.", (22, 7)),
        ("10p-6a", (22, 6)),
        ("between 11 and 7 o'clock", (23, 7)),
        ("10pm-11", (22, 11)),
        ("1-5pm", (13, 17)),
        ("9am-5", (9, 17)),
        ("9-17", (9, 17)),
        ("17-9", (17, 9)),
        ("12:00-13:00", (12, 13)),
        ("22h30-7h", (22.5, 7)),
        ("11am-7am", (11, 7)),
    ],
)
def test_quiet_hours(text, hours):
    assert quiet_hours(text) == (hours[0] * 60, hours[1] * 60)


def test_quiet_hours_can_be_switched_off_in_a_sentence():
    assert quiet_hours("Off.") is None


def choices(read, text):
    with pytest.raises(Refusal, match=r"Do you mean|That could be") as refusal:
        read(text)
    return re.findall("`(.+?)`", str(refusal.value))


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [("9-5", [(9, 17), (21, 5)]), ("8-9", [(8, 9), (20, 21)]), ("6-23", [(18, 23), (6, 23)])],
)
def test_doubtful_quiet_hours_ask_with_choices_that_can_be_typed(text, likeliest):
    offered = [quiet_hours(choice) for choice in choices(quiet_hours, text)]
    assert offered[:2] == [(start * 60, end * 60) for start, end in likeliest]


def test_no_two_bare_hours_silence_more_than_half_the_day():
    for start, end in product(range(1, 13), repeat=2):
        with suppress(Refusal):
            first, last = quiet_hours(f"{start}-{end}")
            assert 0 < (last - first) % (24 * 60) <= 12 * 60


@pytest.mark.parametrize("text", ["22", "7-7", "25-7", "13pm-7am", "22:60-7"])
def test_impossible_quiet_hours_are_refused(text):
    with pytest.raises(Refusal, match="two different times"):
        quiet_hours(text)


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
    assert zone_text(time_zone(text)) == shown


@pytest.mark.parametrize(
    ("zone", "texts"),
    {
        "Asia/Kolkata": "Mumbai; Bombay; Bangalore; India; UTC+5:30; +5.5; GMT+0530; India Standard Time",
        "America/Los_Angeles": "Seattle; Seattle, WA; PT; PST; Pacific Time; California; LA; San Francisco",
        "America/New_York": "Boston; ET; EST; Eastern; NYC; Washington DC; Portland, Maine; London, Ontario",
        "America/Chicago": "Austin; Texas; CT; Central Time; Birmingham AL",
        "Europe/Berlin": "Munich; München; Germany; Deutschland; CEST; Berlin time; Kleindorf, Germany",
        "Europe/London": "UK; England; Edinburgh; BST; London",
        "Europe/Madrid": "Spain; Barcelona, Spain",
        "Australia/Sydney": "AEDT; Canberra",
        "Asia/Kathmandu": "Nepal; utc+5:45",
        "America/St_Johns": "UTC−3:30",
        "Asia/Tokyo": "JST; Japan; Osaka",
    }.items(),
)
def test_a_zone_is_the_one_that_the_person_lives_in_daylight_saving_included(zone, texts):
    for text in texts.split("; "):
        assert clock(time_zone(text)) == clock(zone), text
        assert clock(time_zone(zone_offers(text)[0][0])) == clock(zone), text


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("IST", {"Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"}),
        ("CST", {"America/Chicago", "Asia/Shanghai"}),
        ("MST", {"America/Denver", "America/Phoenix"}),
        ("USA", {"America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles"}),
        ("Brazil", {"America/Sao_Paulo", "America/Manaus"}),
        ("Georgia", {"America/New_York", "Asia/Tbilisi"}),
        ("San Jose", {"America/Los_Angeles", "America/Costa_Rica"}),
        ("Perth, WA", {"Australia/Perth"}),
        ("UTC+9:30", {"Australia/Adelaide", "Australia/Darwin"}),
    ],
)
def test_an_ambiguous_zone_offers_choices_that_can_be_typed(text, zones):
    offered = choices(time_zone, text)
    assert zones <= set(offered)
    assert (
        [time_zone(zone) for zone in offered]
        == offered
        == [zone for zone, _ in zone_offers(text)][: len(offered)]
    )


@pytest.mark.parametrize("text", ["", "time", "Atlantis City", "UTC+5:17", "UTC-13", "|", "@everyone"])
def test_an_unknown_zone_is_refused(text):
    with pytest.raises(Refusal, match="no such time zone"):
        time_zone(text)


def test_autocomplete_names_the_place_that_it_matched():
    assert zone_offers("seat")[0] == ("America/Los_Angeles", "Seattle")
    assert len(zone_offers("")) == 25


def test_every_zone_of_the_table_is_installed():
    lines = files("bot.ui.times").joinpath("places.tsv").read_text("utf-8").splitlines()
    assert {line.split("\t")[0] for line in lines} <= available_timezones()


def test_an_offset_keeps_its_sign():
    assert ZoneInfo(time_zone("UTC+2")).utcoffset(None).total_seconds() == 7200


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
            seconds = duration(text)
            assert not seconds or duration(duration_text(seconds)) == seconds
        with suppress(Refusal):
            assert all(0 <= minutes < 24 * 60 for minutes in quiet_hours(text) or ())
        with suppress(Refusal):
            assert ZoneInfo(time_zone(text))


@pytest.mark.parametrize("text", ["infinity", "inf", "inf days", "9" * 90 + " weeks"])
def test_an_endless_time_is_refused_with_the_limit(text):
    with pytest.raises(Refusal, match="10 seconds to 14 days"):
        duration(text)
    with pytest.raises(Refusal, match="a year from now"):
        closes(text)


def closes(text):
    """On a Monday noon in Berlin."""
    zone = ZoneInfo("Europe/Berlin")
    moment = closing_time(text, datetime(2030, 6, 3, 12, tzinfo=zone).timestamp(), zone.key)
    return f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("3 days", "2030-06-06 12:00"),
        ("in 2 hours", "2030-06-03 14:00"),
        ("today", "2030-06-03 23:59"),
        ("June 3", "2030-06-03 23:59"),
        ("Tomorrow", "2030-06-04 23:59"),
        ("tomorrow at midnight", "2030-06-04 23:59"),
        ("tomorrow 6pm", "2030-06-04 18:00"),
        ("6pm", "2030-06-03 18:00"),
        ("Friday at noon", "2030-06-07 12:00"),
        ("next Monday", "2030-06-10 23:59"),
        ("July 1", "2030-07-01 23:59"),
        ("1st of July, 9:30 am", "2030-07-01 09:30"),
        ("Jan 5 18:00", "2031-01-05 18:00"),
        ("30.6.2030", "2030-06-30 23:59"),
        ("6/30/2030", "2030-06-30 23:59"),
        ("2030-07-01", "2030-07-01 23:59"),
        ("2030-7-1 18:00", "2030-07-01 18:00"),
        ("2030-06-30 6pm", "2030-06-30 18:00"),
        ("2030-06-30T18:00Z", "2030-06-30 20:00"),
        ("July 1 6pm UTC-5", "2030-07-02 01:00"),
    ],
)
def test_a_closing_time_as_people_type_it(text, moment):
    assert closes(text) == moment


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7/8", "`July 8` or `August 7`"),
        ("01.07.2030", "`January 7` or `July 1`"),
        ("next Friday", "this week or the next"),
        ("July 1 6pm EST", "time zone"),
        ("yesterday", "a year from now"),
        ("9999-12-31", "a year from now"),
        *((text, "such as") for text in ("7", "1:30", "July", "tomorrow at 6", "tomorrow evening", "nan")),
        *((text, "such as") for text in ("Friday July 1", "2031-13-01", "2031-02-30", "-3 days", "")),
    ],
)
def test_a_closing_time_is_never_guessed(text, cause):
    with pytest.raises(Refusal, match=cause):
        closes(text)

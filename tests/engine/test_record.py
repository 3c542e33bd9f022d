import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import moves
from engine.pieces import CARD_NAMES
from engine.record import SIZE_LIMIT, BadRecord, replay, write_record, write_result
from engine.world import CITY_NAMES
from tests.positions import c, player, position
from tests.seeded import seeded

START = position(player("Medic", hand=["São Paulo"]), player("Contingency Planner", stored="Airlift"))
MOVES = [moves.DirectFlight(0, c("São Paulo")), moves.Airlift(1, 0, c("Bogotá")), moves.Draw()]
TEXT = write_record(START, MOVES).decode()


def changed(path, value):
    record = place = json.loads(TEXT)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        place = place[key]
    place[last] = value
    return json.dumps(record).encode()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "cp1252"]
)
def test_a_record_is_read_however_an_editor_saved_it(encoding):
    game = replay(TEXT.replace("\n", "\r\n").encode(encoding))
    assert game.start == START
    assert [move for move, _, _ in game.steps] == MOVES


def test_names_are_read_in_any_letter_case():
    text = TEXT.lower().replace("são paulo", " SAO PAULO").replace("direct_flight", "Direct Flight")
    assert replay(text.encode()) == replay(TEXT.encode())


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", 2, "format: this release reads format 1, not 2"),
        ("start.players.0.role", "Pilot", "start.players[0].role: unknown role 'Pilot'"),
        ("start.players.0.city", "Par", "start.players[0].city: unknown city 'Par'"),
        ("start.players.0.hand", ["Oslo"], "start.players[0].hand: unknown card 'Oslo'"),
        ("start.players.0.hand", ["Epidemic"], "start.players[0].hand: nobody can hold an Epidemic"),
        ("start.players.1.role", "Medic", "start.players[1].role: Medic appears twice"),
        ("start.player_discard", ["Lima"], "start.player_discard: Lima appears twice (first in start.pl"),
        ("start.player_discard", ["Airlift"], "Airlift appears twice (first in start.players[1].stored)"),
        ("start.infection_discard", ["Lima"], "start.infection_discard: Lima appears twice"),
        ("start.infection_deck", ["Airlift"], "start.infection_deck: unknown city 'Airlift'"),
        ("start.players.0.hand", [], "start.player_deck: City cards missing: São Paulo"),
        ("start.players", [player("Medic")], "start.players: needs 2 to 4, not 1"),
        ("start.players", [player("Medic")] * 5, "start.players: needs 2 to 4, not 5"),
        ("start.active", 0, "start.active: there is no seat 0"),
        ("start.active", 3, "start.active: there is no seat 3"),
        ("start.active", "1", "Expected `int`, got `str` - at `start.active`"),
        ("start.players.0.hand", CITY_NAMES[:8], "start.players[0].hand: 8 cards are over the limit"),
        ("start.players.0.stored", "Forecast", "start.players[0].stored: only the Contingency Planner"),
        ("start.players.1.stored", "Paris", "start.players[1].stored: only the Contingency Planner"),
        ("start.cubes", {"Paris": {"red": 4}}, "start.cubes.Paris: a city holds up to 3"),
        ("start.cubes", {"Paris": {"red": -1}}, "start.cubes.Paris: a city holds up to 3"),
        ("start.cubes", {"Paris": {"green": 1}}, "start.cubes.Paris: unknown color 'green'"),
        ("start.cubes", {"Paris": {"red": 2}, "paris": {"red": 2}}, "start.cubes.Paris: red appears twice"),
        ("start.cubes", {city: {"red": 1} for city in CITY_NAMES[:25]}, "start.cubes: 25 red cubes"),
        ("start.stations", [], "start.stations: needs 1 to 6, not 0"),
        ("start.stations", CITY_NAMES[:7], "start.stations: needs 1 to 6, not 7"),
        ("start.outbreaks", 8, "start.outbreaks: needs 0 to 7, not 8"),
        ("start.cured", ["blue", "red", "black", "yellow"], "start.cured: with four cures"),
        ("start.epidemics", 7, "start.epidemics: resolved Epidemics and those in the deck"),
        ("moves.0", {}, "move 1.do: missing"),
        ("moves.0.do", "swim", "move 1.do: unknown move 'swim'"),
        ("moves.0.to", "Oslo", "move 1.to: unknown city 'Oslo'"),
        ("moves.0.pwan", 2, "move 1: direct_flight has no field 'pwan'"),
        ("moves.1.pawn", None, "move 2.pawn: missing from airlift"),
        ("moves.1.seat", True, "move 2.seat: expected a seat number"),
        ("moves", [{"do": "infect"}, {"do": "cure", "cards": "Lima"}], "move 2.cards: expected a list"),
    ],
)
def test_a_bad_record_names_its_field_and_cause(path, value, message):
    with pytest.raises(BadRecord) as error:
        replay(changed(path, value))
    assert message in str(error.value)


def test_epidemics_in_the_deck_count_toward_the_six():
    assert position(draws=["Epidemic"] * 2, epidemics=4).epidemics == 4
    with pytest.raises(BadRecord, match=r"start\.epidemics"):
        position(draws=["Epidemic"] * 2, epidemics=5)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("cubes", {city: {"red": 3} for city in CITY_NAMES[:8]}),
        ("infection_deck", []),
        ("outbreaks", 7),
        ("epidemics", 6),
    ],
)
def test_a_start_that_play_could_not_reach_is_still_read(field, value):
    assert write_result(replay(changed(f"start.{field}", value)))[field] == value


def test_a_station_or_cure_listed_twice_counts_once():
    assert position(stations=["Lima"] * 7, cured=["red"] * 4) == position(stations=["Lima"], cured=["red"])


@pytest.mark.parametrize(
    "move",
    [
        {"do": "cure", "cards": []},
        {"do": "cure", "cards": ["São Paulo", "Lima"]},
        {"do": "drive", "to": "Miami", "pawn": 0},
        {"do": "forecast", "seat": 9},
        {"do": "discard", "seat": 1, "card": "Epidemic"},
        {"do": "dispatch", "to": "Miami"},
        {"do": "arrange", "order": []},
    ],
)
def test_a_well_formed_move_that_the_rules_forbid_is_refused_and_ends_the_replay(move):
    game = replay(changed("moves.1", move))
    assert write_result(game)["refused"] == 2
    assert game.final.actions_left == 3


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        ("\r\n".encode("utf-16"), "empty"),
        (TEXT[:-9].encode(), r"not JSON: .* line \d+ column \d+"),
        (b"\x89PNG\r\n\x81", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not a game record"),
        (b'{"format": 1}', "missing required field `start`"),
        (b'{"format": 1, "format": 1}', "'format': stands twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_says_why(data, message):
    with pytest.raises(BadRecord, match=message):
        replay(data)


def test_the_size_limit_is_exact():
    assert replay(TEXT.encode().ljust(SIZE_LIMIT)).refusal is None
    with pytest.raises(BadRecord, match="over 1,000,000 bytes"):
        replay(TEXT.encode().ljust(SIZE_LIMIT + 1))


WORDS = st.sampled_from([*CARD_NAMES[44:], "red", "Medic", "cure", "build", "give", "\ud800"])
KEYS = st.sampled_from(["do", "to", "seat", "card", "cards", "from", "other", "red", "Lima", "\ud800"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=4,
)
PATHS = st.sampled_from(
    [
        *("format", "start", "moves", "moves.0", "moves.0.do", "moves.0.to", "moves.1.seat", "moves.1.pawn"),
        *(f"start.{field}" for field in json.loads(TEXT)["start"]),
        *(f"start.players.1.{field}" for field in ("role", "city", "hand", "stored", "\ud800")),
    ]
)


def assert_read_or_refused(data):
    with suppress(BadRecord):
        game = replay(data)
        assert replay(write_record(game.start, [move for move, _, _ in game.steps])).final == game.final


@seeded(250)
@given(PATHS, VALUES)
def test_any_value_in_any_field_is_read_or_refused(path, value):
    assert_read_or_refused(changed(path, value))


@seeded(250)
@given(st.integers(0, len(TEXT)), st.integers(0, 20), st.binary(max_size=6))
def test_damaged_bytes_are_read_or_refused(at, length, damage):
    data = TEXT.encode()
    assert_read_or_refused(data[:at] + damage + data[at + length :])

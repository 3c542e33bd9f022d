"""The position in words."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.deal import deal
from engine.pieces import CUBES_PER_COLOR, Role
from engine.view import view
from engine.world import CITIES, CITY_NAMES, COLORS, bits
from render.position import alt_text, describe
from tests.positions import c, player, position

MID_GAME = view(
    position(
        player("Medic", "Paris", ["Tokyo"]),
        player("Quarantine Specialist", "Santiago"),
        cubes={"Istanbul": {"black": 3, "blue": 1}, "Essen": 2, "Milan": 2, "Lagos": 1},
        cured=["yellow", "red"],
        outbreaks=3,
        deck_size=9,
    ),
    None,
)


def test_the_whole_position_is_told():
    assert describe(replace(MID_GAME, quiet_night=True)).splitlines() == [
        "It is the Medic's turn, with 4 actions left.",
        "Outbreaks: 3 of 8. Epidemics: 0 of 0. Infection rate: 2. Player deck: 9 cards, 5 turns left. "
        "One Quiet Night will skip the next Infect step.",
        "Pawns: Medic in Paris and Quarantine Specialist in Santiago.",
        "Research stations: Atlanta.",
        "Quarantined: Lima and Santiago.",
        "Blue: not cured, 19 cubes left. 2 cubes in Essen and Milan. 1 cube in Istanbul.",
        "Yellow: cured, 23 cubes left. 1 cube in Lagos.",
        "Black: not cured, 21 cubes left. 3 cubes in Istanbul.",
        "Red: eradicated.",
        "The Medic holds Tokyo.",
        "Chance of an Epidemic in the next draw: 0%.",
    ]


def test_the_alt_text_names_every_infected_city_when_they_fit():
    assert "2 cubes in Essen and Milan. 1 cube in Istanbul." in alt_text(MID_GAME)
    assert "left out" not in alt_text(MID_GAME)


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("won", "is won"),
        ("outbreaks", "eighth outbreak"),
        ("cubes", "out of cubes"),
        ("cards", "cannot supply two cards"),
    ],
)
def test_an_ending_comes_first(ending, words):
    over = replace(MID_GAME, phase="over", ending=ending)
    assert words in describe(over).splitlines()[0]
    assert "turn" not in alt_text(over)


def test_the_cities_that_can_be_drawn_are_told_and_those_at_risk_reach_the_alt_text():
    state = position(cubes={"Paris": 3, "Lima": 3}, infection_discard=["Lima"])
    seen = replace(view(state, None), layers=(bits(map(c, ["Paris", "Cairo"])), 1 << c("Tokyo")))
    risk = "At risk of an outbreak in the coming Infect step: Paris."
    assert describe(seen).splitlines()[-2:] == [
        risk,
        "Can be drawn in the coming Infect step: Paris and Cairo.",
    ]
    assert risk in alt_text(seen)


def test_no_hand_is_told():
    state = deal(tuple(Role)[:3], 5, Random(1))
    swapped = replace(state, hands=state.hands[::-1])
    for tell in (describe, alt_text):
        assert tell(view(state, 0)) == tell(view(swapped, 1))


@pytest.mark.parametrize("cubes", [1, 2, 3])
def test_the_fullest_boards_fit(cubes):
    longest = sorted(CITIES, key=lambda city: -len(CITY_NAMES[city]))
    infected = longest[: CUBES_PER_COLOR // cubes]
    full = replace(
        MID_GAME,
        roles=tuple(sorted(Role, key=len)[-4:]),
        pawns=(longest[0],) * 4,
        stations=bits(longest[:6]),
        cubes=bytes(cubes * (city in infected) for _ in COLORS for city in CITIES),
        supply=(0,) * 4,
        quiet_night=True,
    )
    assert len(describe(full)) <= 3800
    assert all(describe(full).count(CITY_NAMES[city]) >= 4 for city in infected)
    assert len(alt_text(full)) <= 1024
    assert alt_text(full).endswith("left out.")

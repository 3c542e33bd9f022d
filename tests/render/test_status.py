import pytest
from msgspec.structs import replace

from engine import moves
from engine.rules import apply
from engine.view import view
from engine.world import CITY_NAMES
from render import status
from tests.positions import c, position


def test_the_tracks():
    seen = view(position(cured=["blue", "red"], outbreaks=3, epidemics=1, draws=["Epidemic"]), None)
    assert status.tracks(seen) == "Cured: 🔵 blue and ♦️ red · Outbreaks 3/8 · Epidemics 1/2 · 49 cards left"


@pytest.mark.parametrize(
    ("given", "warning"),
    [
        ({"cubes": dict.fromkeys(CITY_NAMES[:6], 3), "outbreaks": 5, "deck_size": 6}, None),
        ({"cubes": dict.fromkeys(CITY_NAMES[:7], 3)}, "3 🔵 blue cubes left in the supply."),
        ({"outbreaks": 7}, "1 more outbreak would lose the game."),
        ({"deck_size": 5}, "The Player deck is nearly out: 2 more turns after this one."),
        ({"deck_size": 1}, "The Player deck is nearly out: this is the last turn."),
    ],
)
def test_what_is_nearly_out_gets_a_warning(given, warning):
    assert status.warnings(view(position(**given), None)) == ([f"⚠️ {warning}"] if warning else [])


def test_the_draw_does_not_change_how_many_turns_are_left():
    state = position(deck_size=2)
    drawn, _ = apply(state, moves.Draw())
    assert status.warnings(view(state, None)) == status.warnings(view(drawn, None)) != []


def test_a_window_is_named_after_what_comes_next():
    state, _ = apply(position(), moves.Draw())
    assert status.window(view(state, None)) == "before the Infect step (2 cards)"
    assert "skipped" in status.window(view(replace(state, quiet_night=True), None))
    assert status.window(view(apply(state, moves.Infect())[0], None)) == "before Infection card 2 of 2"


def test_the_start_names_the_card_that_decided_it():
    start = replace(position(), told=1 << c("Lima"))
    assert status.first_player(start) == "The Scientist starts, since the largest city dealt is ⭐ Lima."

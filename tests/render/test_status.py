import pytest
from msgspec.structs import replace

from engine import moves
from engine.rules import apply
from engine.view import view
from engine.world import CITY_NAMES
from render import status
from render.board import draw_board
from render.position import describe
from render.risk import at_risk
from tests.positions import c, player, position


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


@pytest.mark.parametrize("draws", [["Epidemic"], ["Epidemic", "Epidemic"]])
def test_with_private_hands_only_the_holder_hears_of_the_window_before_intensify(draws):
    team = player("Scientist"), player("Medic", hand=["Resilient Population"])
    before, _ = apply(position(*team, draws=draws, open_hands=False), moves.Draw())
    after, _ = apply(before, moves.Intensify(tuple(before.infection_discard)))
    for tell in (status.window, at_risk, describe, draw_board):
        for seat in (None, 0):
            assert tell(view(before, seat)) == tell(view(after, seat))
    assert status.window(view(before, 1)) == "before Intensify"
    assert status.window(view(replace(before, open_hands=True), None)) == "before Intensify"


def test_the_start_names_the_card_that_decided_it():
    start = replace(position(), told=1 << c("Lima"))
    assert status.first_player(start) == "The Scientist starts, since the largest city dealt is ⭐ Lima."

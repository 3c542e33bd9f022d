from msgspec.structs import replace

from engine import moves
from engine.rules import apply
from engine.view import view
from render import cards
from tests.positions import c, player, position


def test_a_hand_goes_by_color_and_shows_the_way_to_each_cure():
    hand = ["Tokyo", "Paris", "Forecast", "Essen", "Milan", "London", "Lima"]
    state = position(player("Scientist", hand=hand), player("Medic"), cured=["red"])
    assert cards.hand(view(state, None), 0) == [
        "🔵 `4/4` Essen, London, Milan, Paris **✓ a cure**",
        "⭐ `1/4` Lima",
        "♦️ `cured` Tokyo",
        "⚡ Forecast",
    ]
    assert cards.hand(view(state, None), 1) == ["No cards"]


def test_a_private_hand_shows_only_what_was_told_or_stored():
    planner = player("Contingency Planner", hand=["Lima", "Paris", "Forecast"], stored="Airlift")
    state = position(planner, player("Medic"), open_hands=False)
    assert cards.hand(view(state, 1), 0) == ["⚡ Airlift (stored)", "🔒 3 cards"]
    told = view(replace(state, told=1 << c("Lima")), 1)
    assert cards.hand(told, 0) == ["⭐ `1/5` Lima", "⚡ Airlift (stored)", "🔒 2 more cards"]


def test_the_piles_show_the_layers_that_intensify_stacks_and_what_has_left_the_game():
    medic = player("Medic", hand=["Resilient Population"])
    state = position(
        medic, player("Scientist"), draws=["Epidemic"], bottom=["Lima"], infection_discard=["Paris", "Tokyo"]
    )
    for move in (
        moves.ResilientPopulation(0, c("Tokyo")),
        moves.Draw(),
        moves.Intensify((c("Lima"), c("Paris"))),
    ):
        state, _ = apply(state, move)
    piles = cards.piles(view(state, None))
    assert piles["Player deck"][0] == "47 cards, with 0 Epidemics."
    assert piles["Player discard pile"] == ["⚡ Resilient Population"]
    assert piles["Infection deck, from the top"] == ["1. In any order: Paris, Lima", "2. The other 45 cards"]
    assert piles["Infection discard pile"] == ["Empty"]
    assert piles["Infection cards out of the game"] == ["♦️ Tokyo"]

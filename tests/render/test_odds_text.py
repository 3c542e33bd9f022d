from fractions import Fraction

import pytest
from msgspec.structs import replace

from benchmarks.players.random_moves import treating_game
from engine import moves
from engine.advisor.odds import odds
from engine.knowledge import after_forecast, after_intensify
from engine.language import percent
from engine.rules import apply
from engine.view import view
from engine.world import CITY_NAMES
from render.odds import describe_odds
from tests.positions import c, player, position


def described(state, *played, seat=0):
    for move in played:
        state, _ = apply(state, move)
    seen = view(state, seat)
    return describe_odds(seen, odds(seen))


def game(**start):
    team = (
        player("Scientist", hand=["Forecast", "One Quiet Night"]),
        player("Quarantine Specialist", "Santiago"),
    )
    usual = {
        "draws": ["Epidemic"],
        "deck_size": 10,
        "bottom": ["Paris"],
        "infection_discard": ["Lima", "Essen"],
    }
    return position(*team, **usual | start)


def test_only_the_impossible_and_the_certain_are_round():
    chances = [Fraction(share, 1000) for share in (0, 4, 125, 996, 1000)]
    assert list(map(percent, chances)) == ["0%", "under 1%", "13%", "over 99%", "100%"]


def test_before_the_draw_both_cases_are_given_with_what_they_assume():
    text = described(game())
    assert "**Epidemic in this turn's draw: 20%**" in text
    assert text.index("if no Epidemic comes first") < text.index("**If an Epidemic comes**")
    assert "no more actions or Events" in text
    assert "-#" not in text


def test_equal_chances_share_a_line_with_full_cities_first_and_protected_ones_marked():
    text = described(game(), moves.Draw())
    assert "after Intensify puts the discard pile on top" in text
    assert (
        "- At least one outbreak: **67%**\n- Drawn, **67%** each: 🔵 Paris ⚠️, 🔵 Essen, ⭐ Lima 🛡️\n" in text
    )
    assert "⚠️ three cubes · 🛡️ protected" in text


def test_a_certain_epidemic_has_no_other_case():
    text = described(game(deck_size=2))
    assert "With the Epidemic" in text
    assert "if no Epidemic" not in text


def test_only_its_player_reads_a_private_forecast():
    state = game(draws=[], infections=[*CITY_NAMES[3:8], "Tokyo"], open_hands=False)
    played = moves.Forecast(0), moves.Arrange((c("Tokyo"), *range(3, 8)))
    assert "**100%** each: 🔵 London, ♦️ Tokyo" in described(state, *played)
    other = described(state, *played, seat=1)
    assert "100%" not in other
    assert "Forecast that you did not see" in other


@pytest.mark.parametrize(
    ("on_top", "seat", "estimated"), [(2, 1, True), (2, 0, False), (0, 1, False), (6, 1, False)]
)
def test_figures_are_called_estimates_only_if_an_unseen_forecast_covers_a_part_of_another(
    on_top, seat, estimated
):
    state = game(draws=[], open_hands=False)
    deck = state.infection_deck
    state = replace(state, infection_deck=deck[on_top:], infection_discard=deck[:on_top])
    state = replace(state, knowledge=after_forecast(state, 0, state.infection_deck[:6]))
    state = replace(state, knowledge=after_intensify(state), infection_deck=deck, infection_discard=b"")
    state = replace(state, knowledge=after_forecast(state, 0, deck[:6]))
    assert ("estimates" in described(state, seat=seat)) == estimated


@pytest.mark.parametrize(
    ("state", "played", "words"),
    [
        (game(), [moves.OneQuietNight(0)], "skipped by One Quiet Night"),
        (game(draws=[]), [moves.Draw(), moves.Infect()], "The rest of this Infect step** (1 card)"),
        (game(draws=["Epidemic"] * 2), [moves.Draw()], "after the second Epidemic"),
        (game(draws=[], deck_size=2), [moves.Draw()], "Next turn's draw** loses"),
        (game(deck_size=1), [], "the draw loses the game"),
        (game(deck_size=1), [moves.Draw()], "The game is over"),
    ],
)
def test_each_stage_of_a_turn_says_what_comes(state, played, words):
    assert words in described(state, *played)


def test_the_longest_lists_fit_a_message_and_keep_the_full_cities():
    state = game(infection_discard=CITY_NAMES[24:47], cubes=dict.fromkeys(CITY_NAMES[::2], 3), cured=["red"])
    states = [replace(state, cubes=bytes([3]) * 192, supply=(24,) * 4, cured=7), *list(treating_game(3))[::5]]
    texts = [described(state) for state in states]
    assert max(len(text.encode("utf-16-le")) // 2 for text in texts) <= 1900
    assert all(name in described(state) for name in CITY_NAMES[::2])

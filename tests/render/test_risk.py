import pytest
from msgspec.structs import replace

from benchmarks.players.random_moves import treating_game
from engine import moves
from engine.pieces import EVENTS
from engine.rules import apply
from engine.view import view
from engine.world import ALL_CITIES, CITY_NAMES, bits
from render.risk import at_risk, what_it_could_do
from tests.positions import c, player, position

DRAW, INFECT = moves.Draw(), moves.Infect()


def seen(*played, top=("Tokyo", "Paris", "Cairo"), mate="Researcher", hand=(), **start):
    """Paris and Lima are full. Paris is among the `top` cards, and Lima is in the discard pile."""
    usual = {"cubes": {"Paris": 3, "Lima": 3}, "infection_discard": ["Lima"], "deck_size": 10}
    usual["draws"] = ["Delhi", "Osaka", "Epidemic"]
    state = position(player("Scientist", hand=hand), player(mate, "Sydney"), infections=top, **usual | start)
    layers = bits(map(c, top)), ALL_CITIES ^ bits(map(c, top))
    state = replace(state, knowledge=(replace(state.knowledge[0], layers=layers),) * 3)
    for move in played:
        state, _ = apply(state, move)
    return view(state, None)


@pytest.mark.parametrize(
    ("position", "line"),
    [
        (seen(), "⚠️ Could break out: 🔵 Paris 67% · Epidemic this turn: 20%"),
        (seen(DRAW, INFECT), "⚠️ Could break out: 🔵 Paris 50% · Epidemic next turn: 25%"),
        (seen(top=["Tokyo", "Cairo"]), "No outbreak without an Epidemic · Epidemic this turn: 20%"),
        (seen(DRAW, top=["Tokyo", "Cairo"]), "No city can break out this turn · Epidemic next turn: 25%"),
        (replace(seen(), quiet_night=True), "🌙 The coming Infect step is skipped · Epidemic this turn: 20%"),
        (
            seen(draws=["Epidemic"], deck_size=2),
            "⚠️ Could break out: ⭐ Lima 100%, the coming Epidemic's city · Epidemic this turn: 100%",
        ),
        (seen(DRAW, draws=[], deck_size=3), "⚠️ Could break out: 🔵 Paris 67%"),
        (seen(deck_size=1), "⚠️ The draw loses the game: the Player deck cannot supply two cards."),
        (seen(DRAW, deck_size=1), ""),
    ],
)
def test_the_line_names_what_is_at_risk(position, line):
    assert at_risk(position) == line


def test_a_long_list_is_cut_short():
    line = at_risk(seen(top=CITY_NAMES[:8], cubes=dict.fromkeys(CITY_NAMES[:6], 3)))
    assert "🔵 Atlanta 25%, 🔵 Chicago 25%, 🔵 Essen 25%, 3 more ·" in line


DISCARDING = seen(DRAW, hand=CITY_NAMES[40:47], draws=["Delhi", "Lagos", "Epidemic"])
INTENSIFYING = seen(DRAW, draws=["Epidemic"], bottom=["Delhi"])


@pytest.mark.parametrize(
    ("event", "position", "words"),
    [
        ("One Quiet Night", seen(), "in which 🔵 Paris could break out, but stops no Epidemic."),
        ("One Quiet Night", seen(DRAW), "Skips the coming Infect step (2 cards), in which 🔵 Paris could"),
        ("One Quiet Night", DISCARDING, "(2 cards), in which 🔵 Paris could break out."),
        ("One Quiet Night", seen(DRAW, INFECT), "Too late for this Infect step: only next turn's step is"),
        ("One Quiet Night", seen(DRAW, INFECT, draws=[], deck_size=3), "no other will come"),
        ("One Quiet Night", replace(seen(), quiet_night=True), "Cannot be played"),
        ("One Quiet Night", seen(deck_size=1), "Cannot save the game"),
        ("Forecast", seen(), "could put off an outbreak in 🔵 Paris, unless an Epidemic buries them."),
        ("Forecast", seen(DRAW, INFECT), "could put off an outbreak in 🔵 Paris."),
        ("Forecast", INTENSIFYING, "Intensify will bury them"),
        ("Forecast", replace(seen(DRAW), quiet_night=True), "none is drawn this turn"),
        ("Resilient Population", INTENSIFYING, "such as ⭐ Lima or 🔳 Delhi, from going back on top"),
        ("Resilient Population", seen(DRAW), "such as ⭐ Lima, from coming back at the next Epidemic"),
        ("Resilient Population", seen(draws=[]), "no Epidemic is left"),
        ("Resilient Population", seen(infection_discard=[]), "nothing to remove"),
        ("Airlift", seen(DRAW, mate="Quarantine Specialist"), "Specialist in to protect 🔵 Paris."),
        ("Airlift", seen(DRAW, mate="Medic", cured=["blue"]), "Medic in to clear 🔵 Paris."),
        ("Airlift", seen(DRAW, mate="Medic"), "in time for the Medic's turn"),
        ("Government Grant", seen(deck_size=1), "in time for the Scientist's next action"),
        ("Government Grant", replace(seen(deck_size=1), actions_left=0), "Cannot save the game"),
    ],
)
def test_an_event_says_what_it_would_do_now(event, position, words):
    assert words in what_it_could_do(position, c(event))


def test_every_position_gets_short_words():
    views = [view(state, None) for seed in range(10) for state in treating_game(seed)]
    assert max(len(at_risk(each)) for each in views) <= 150
    assert max(len(what_it_could_do(each, event)) for each in views for event in EVENTS) <= 170

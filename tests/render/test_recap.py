import json
from pathlib import Path

from engine import facts as f
from engine import moves as m
from engine.record import replay
from engine.rules import apply
from engine.view import view, visible
from engine.world import CITY_NAMES
from render.recap import folded, recap
from tests.positions import c, player, position


def told(state, *moves):
    """To an onlooker."""
    facts = []
    for move in moves:
        state, happened = apply(state, move)
        facts += happened
    return recap(visible(facts, view(state, None)), state.roles)


def test_one_players_deeds_make_one_sentence():
    state = position(player("Medic", hand=["Lima"]), player("Scientist"), cubes={"Montréal": 2})
    turn = m.Drive(0, c("Chicago")), m.Drive(0, c("Montréal")), m.Treat(0), m.DirectFlight(0, c("Lima"))
    assert told(state, *turn) == [
        "The Medic drove to Chicago → Montréal, treated 2 🔵 in Montréal, "
        "flew to Lima (direct flight, spending ⭐ Lima)."
    ]


def test_an_epidemic_and_its_infections():
    state = position(draws=["Epidemic", "Paris"], bottom=["Lima"], infections=["Tokyo"])
    assert told(state, m.Draw(), m.Intensify((c("Lima"),))) == [
        "The Scientist drew 🔵 Paris and an Epidemic.",
        "☣️ **Epidemic 1** (infection rate 2) struck ⭐ Lima (now 3).",
        "🔀 Intensify put 1 Infection card back on top, shuffled.",
    ]


def test_a_private_draw_names_no_card():
    assert told(position(open_hands=False), m.Draw()) == ["The Scientist drew two cards."]
    assert told(position(draws=["Epidemic"], open_hands=False), m.Draw())[0].endswith(
        "a card and an Epidemic."
    )


def test_a_chain_of_outbreaks_names_its_causes_and_the_cities_spared():
    seats = player("Medic"), player("Quarantine Specialist", "Miami")
    state = position(*seats, cubes={"Santiago": 3, "Lima": 3}, infections=["Santiago", "Tokyo"])
    assert told(state, m.Draw(), m.Infect(), m.Infect())[1:] == [
        "🦠 Infected ⭐ Santiago.",
        "💥 **Outbreak 1 of 8** in Santiago.",
        "💥 **Outbreak 2 of 8** in Lima, set off by Santiago: "
        "not Bogotá (quarantined), not Mexico City (quarantined).",
        "🦠 Infected ♦️ Tokyo (now 1).",
    ]


def test_a_cure_that_eradicates_and_wins():
    blues = CITY_NAMES[:4]
    state = position(player("Scientist", hand=blues), player("Medic"), cured=["yellow", "black", "red"])
    assert told(state, m.Cure((0, 1, 2, 3))) == [
        "The Scientist **cured 🔵 blue** with Atlanta, Chicago, Essen and London.",
        "✨ **🔵 blue is eradicated.**",
        "🎉 **All four cures are found. The team wins!**",
    ]


def test_a_loss_with_one_card_left_does_not_say_that_the_deck_is_empty():
    assert told(position(deck_size=1), m.Draw()) == [
        "💀 **The game is lost: the Player deck cannot supply two cards.**"
    ]


def test_the_medics_round_through_cured_cities_is_one_sentence():
    cubes = {"Chicago": {"blue": 2, "red": 1}, "Montréal": 1, "Paris": 1, "Tokyo": 1}
    state = position(player("Medic"), player("Scientist"), cubes=cubes, cured=["blue", "red"])
    assert told(state, m.Drive(0, c("Chicago")), m.Drive(0, c("Montréal"))) == [
        "The Medic drove to Chicago, clearing 2 🔵 and 1 ♦️, drove to Montréal, clearing 1 🔵."
    ]


def test_two_discards_are_one_clause():
    state = position(player("Medic", hand=CITY_NAMES[:7]), player("Scientist"), draws=["Lima", "Tokyo"])
    assert told(state, m.Draw(), m.Discard(0, c("Lima")), m.Discard(0, c("Tokyo"))) == [
        "The Medic drew ⭐ Lima and ♦️ Tokyo, discarded ⭐ Lima and ♦️ Tokyo."
    ]


def test_runs_of_like_lines_are_folded_and_others_are_kept():
    passed = "A standing pass was used."
    undone = "The Medic's move was taken back."
    assert folded([passed, undone, undone, undone, "", passed, "__Turn 2__"]) == [
        passed,
        "The Medic's move was taken back. (×3)",
        "",
        passed,
        "__Turn 2__",
    ]


def test_recorded_games_name_every_city_that_is_touched():
    for line in Path(__file__).parents[1].joinpath("fixtures", "games.jsonl").read_text("utf-8").splitlines():
        game = replay(json.dumps(json.loads(line)["record"]).encode())
        for _, _, facts in game.steps:
            text = "\n".join(recap(facts, game.start.roles))
            touched = (
                fact for fact in facts if isinstance(fact, f.Infected | f.Outbreak | f.Spared | f.Treated)
            )
            assert text
            assert all(CITY_NAMES[fact.city] in text for fact in touched)

"""What holds at every decision of whole games."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from engine import moves
from engine.advisor.player import advise
from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.skill import Skill
from engine.rules import apply
from engine.view import imagine, view
from engine.world import CITIES_OF, CITY_NAMES, COLORS, DISTANCE, NEIGHBORHOOD, members
from tests.positions import position
from tools.training.selfplay import dealt, self_play

HASTY = Skill(width=3, finalists=3, samples=6, lines=3, turns=1, reply_width=1, guesses=1)
"""Every part of the player, at a small size."""


@cache
def decisions():
    """States from games of each size, with a seat and its hints. Private hands stay untold."""
    found = []
    for number in range(3):
        state = dealt(number, 5, "tests", open_hands=number != 1)
        for _, after in self_play(state, HASTY):
            state = replace(state, told=0)
            if state.phase != "actions" or state.actions_left in (0, 4):
                found += [(state, seat, advise(view(state, seat), 3, skill=HASTY)) for seat in state.seats]
            state = after
    return found


def played(state, steps):
    for move in steps:
        assert not state.ending
        state = apply(state, move)[0]
    return state


def test_every_hint_is_legal_different_and_the_seats_own_to_play():
    assert {state.phase for state, _, _ in decisions()} >= {"actions", "discard", "infect", "intensify"}
    for state, seat, hints in decisions():
        assert 1 <= len(hints) <= 3
        assert len({hint.moves for hint in hints}) == len(hints)
        for hint in hints:
            played(state, hint.moves)
            assert moves.Draw() not in hint.moves
            assert all(
                getattr(move, "seat", state.active) == seat for move in hint.moves if state.forecaster is None
            )
            if state.phase != "actions" or seat != state.active:
                assert len(hint.moves) <= 1


def test_reshuffling_everything_hidden_never_changes_the_choice():
    choices = [entry for entry in decisions() if entry[2][0].moves]
    rng = Random(0)
    for state, seat, hints in choices[::3]:
        other = imagine(view(state, seat), rng)
        assert (other.player_deck, other.infection_deck) != (state.player_deck, state.infection_deck)
        # The seed deals the decks that the player itself imagines, so it must not matter either.
        assert advise(view(other, seat), 3, seed=rng.randrange(1000), skill=HASTY) == hints


def is_true(reason, before, after):
    seat = reason.role and before.roles.index(reason.role)
    match reason.aim:
        case "cure":
            return after.is_cured(reason.color) and not before.is_cured(reason.color)
        case "eradicate":
            return after.is_eradicated(reason.color) and not before.is_eradicated(reason.color)
        case "treat" | "prevent outbreak":
            least = 3 if reason.aim == "prevent outbreak" else 1
            counts = [(before.count(reason.card, color), after.count(reason.card, color)) for color in COLORS]
            return any(was >= least and now < was for was, now in counts)
        case "collect":
            return after.hands[seat] & ~before.hands[seat] & CITIES_OF[reason.color]
        case "hand over":
            return (sum(after.hands) - after.hands[seat]) >> reason.card & 1 and after.pawns != before.pawns
        case "connect":
            return after.has_station(reason.card) and not before.has_station(reason.card)
        case "guard":
            return (after.quarantined & ~before.quarantined) >> reason.card & 1
        case "approach":
            drives = min(DISTANCE[city][reason.card] for city in after.pawns)
            return drives <= 2 or (NEIGHBORHOOD[reason.card] & after.stations)
        case "reach station":
            return after.pawns[seat] != before.pawns[seat]
        case "retrieve":
            return after.stored == reason.card
        case "remove":
            return reason.card in set(before.infection_discard) - set(after.infection_discard)
        case "keep":
            return not (sum(before.hands) - sum(after.hands)) & CITIES_OF[reason.color]
        case "spare":
            return after.quiet_night
        case "help":
            return seat == (before.active + 1) % len(before.roles)
        case "arrange":
            return "arrange" in (before.phase, after.phase)
        case "stand":
            return after.pawns[seat] == reason.card != before.pawns[seat]
        case "stay" | "save" | "draw":
            return (after.pawns, after.cubes) == (before.pawns, before.cubes)
        case "shed":
            return before.phase == "discard" and after.hands != before.hands
        case "win":
            return (after.ending == "won") == (reason.turns == 0)


def test_reasons_are_true_and_name_no_hidden_card():
    aims = set()
    for state, seat, hints in decisions():
        for hint in hints:
            assert hint.reasons
            for reason in hint.reasons:
                aims.add(reason.aim)
                assert is_true(reason, state, played(state, hint.moves)), (reason, hint.moves)
                if reason.aim == "hand over":
                    assert not view(state, seat).unseen >> reason.card & 1
    assert aims >= {"cure", "treat", "prevent outbreak", "collect", "hand over", "approach", "keep"}


def test_a_city_is_named_in_one_reason_only():
    named = [
        [reason.card for reason in hint.reasons if reason.card is not None and reason.aim != "hand over"]
        for _, _, hints in decisions()
        for hint in hints
    ]
    pairs = [cities for cities in named if len(cities) == 2]
    assert pairs and all(one != other for one, other in pairs)


def test_an_onlooker_gets_no_advice():
    with pytest.raises(ValueError, match="onlooker"):
        advise(view(dealt(0, 4), None))


def test_the_network_rates_the_worst_board_as_lost():
    """Its whole numbers must have room for terms far beyond those of any training game."""
    full = [city for color in COLORS for city in members(CITIES_OF[color])[:8]]
    names = [CITY_NAMES[city] for city in full]
    state = position(cubes=dict.fromkeys(names, 3), infections=names, outbreaks=7, epidemics=6)
    evaluator = Evaluator(view(state, 0), HASTY)
    assert -200 < evaluator.worth(state) < -5

"""The training games' own rules and terms, held to the engine's."""

import ctypes
from collections import Counter
from ctypes import byref, c_double, c_int, c_uint64
from itertools import permutations

import numpy as np
import pytest
from msgspec.structs import replace

from engine.advisor.player.draw_chances import DrawChances
from engine.advisor.player.network.appraisal import Appraisal
from engine.advisor.player.network.cures import ROLE_NUMBERS
from engine.advisor.player.network.layers import ONE, Unpacker
from engine.advisor.player.network.weights import Experience, blank
from engine.advisor.player.outlook import Outlook
from engine.advisor.player.skill import Skill
from engine.legal import legal_actions, legal_events
from engine.moves import Cure, Draw, Infect, Intensify, Treat
from engine.pieces import EPIDEMIC
from engine.rules import apply
from engine.view import view
from engine.world import CITIES, COLORS, bits, members
from tools.training import native
from tools.training.learning import Learner, stored
from tools.training.native.constants import PLAIN, TERMS
from tools.training.selfplay import dealt, self_play

MEMBERS = [[layer * 3 for layer in Learner(seed).layers] for seed in range(2)]
WEIGHTS = native.flat(MEMBERS)
ENDINGS = {None: 0, "outbreaks": 3, "cubes": 3}


def fields(kind, names):
    return [(name, kind) for name in names.split()]


class Position(ctypes.Structure):
    _fields_ = (
        ("hands", c_uint64 * 4),
        ("cubes", c_uint64 * 12),
        *fields(c_uint64, "stations player_discard stored"),
        ("pawns", c_int * 4),
        *fields(c_int, "cured actions_left operations_flown"),
    )


class Game(ctypes.Structure):
    _fields_ = (
        ("at", Position),
        *fields(c_uint64, "unseen infection_discard"),
        ("layers", c_uint64 * 24),
        ("layer_count", c_int),
        *fields(c_int * 6, "pile_cards pile_epidemics"),
        ("players", c_int),
        ("roles", c_int * 4),
        *fields(c_int, "active drawn quiet_night outbreaks epidemics epidemics_in_game ending"),
    )


def position(state):
    cubes = [
        bits(city for city in CITIES if state.count(city, color) > level)
        for color in COLORS
        for level in range(3)
    ]
    return Position(
        state.hands,
        tuple(cubes),
        state.stations,
        state.player_discard,
        0 if state.stored is None else 1 << state.stored,
        state.pawns,
        state.cured,
        state.actions_left,
        state.operations_flown,
    )


def game(state):
    seen = view(state, 0)
    return Game(
        position(state),
        seen.unseen,
        bits(seen.infection_discard),
        seen.layers[::-1],
        len(seen.layers),
        tuple(cards for cards, _ in seen.piles),
        tuple(epidemics for _, epidemics in seen.piles),
        len(seen.roles),
        tuple(ROLE_NUMBERS[role] for role in seen.roles),
        seen.active,
        seen.step != "actions",
        seen.quiet_night,
        seen.outbreaks,
        seen.epidemics,
        seen.epidemics_in_game,
    )


def gist(at):
    return bytes(at)[: Position.operations_flown.offset + 4]


@pytest.fixture(scope="module")
def states():
    """Of games with every role and Event, during the actions and before the Infect step."""
    skill = Skill(width=2, shortlist=4, turns=0, guesses=1, experience=Experience(blank()))
    return [
        state
        for number in range(18)
        for _, state in self_play(dealt(number, 4 + number // 6, "native"), skill)
        if state.phase in ("actions", "infect") and not state.infected and len(state.player_deck) > 1
    ]


def test_both_see_the_same_terms_and_odds(states):
    experience, unpacker, used = (
        Experience(list(map(stored, MEMBERS))),
        Unpacker(TERMS),
        np.zeros(TERMS, bool),
    )
    for state in states:
        seen, theirs = view(state, 0), np.zeros(TERMS, np.float32)
        outlook = Outlook(seen, DrawChances(seen), 0)
        odds = native.library(len(MEMBERS)).appraise(byref(game(state)), WEIGHTS.ctypes, theirs.ctypes)
        ours = np.array(unpacker.units(Appraisal(outlook, PLAIN).vector(state))) / ONE
        # Python rounds each amount to a 256th before it adds them up.
        assert np.flatnonzero(abs(ours - theirs) > 0.04).tolist() == []
        vector = Appraisal(outlook, experience.terms).vector(state)
        assert experience.network.log_odds(vector) == pytest.approx(odds, abs=0.03)
        used |= ours != 0
    assert used.mean() > 0.95


def test_its_moves_are_legal_and_do_what_the_rules_say(states):
    kinds, found = set(), (Position * 2000)()
    for state in states[::2]:
        if state.phase == "actions" and state.actions_left:
            legal = [
                *legal_actions(state),
                *(move for seat in state.seats for move in legal_events(state, seat)),
            ]
            results = {gist(position(apply(state, move)[0])): move for move in legal}
            count = native.library(len(MEMBERS)).options(byref(game(state)), WEIGHTS.ctypes, found)
            made = [results[gist(at)] for at in found[:count]]
            assert {move for move in legal if isinstance(move, Treat)} <= set(made)
            assert any(isinstance(move, Cure) for move in legal) == any(
                isinstance(move, Cure) for move in made
            )
            kinds |= {type(move).__name__ for move in made}
    assert kinds == {
        *("Drive", "DirectFlight", "CharterFlight", "ShuttleFlight", "Dispatch", "OperationsFlight"),
        *("Build", "Treat", "Give", "Take", "Cure", "Retrieve", "Airlift", "GovernmentGrant"),
    }


def after_cards(state, seed, cut=0.0):
    after = game(state)
    native.library(len(MEMBERS)).draw_or_infect(byref(after), c_uint64(seed), c_double(cut))
    return after


def outcome(after):
    if after.ending:
        return after.ending
    return (
        bytes(after.at.hands),
        bytes(after.at.cubes),
        after.outbreaks,
        after.epidemics,
        bytes(after.layers)[: 8 * after.layer_count],
    )


def test_its_infections_do_what_the_rules_say(states):
    outbreaks = 0
    for seed, state in enumerate(states):
        if state.phase == "infect" and not state.quiet_night:
            theirs, possible = after_cards(state, seed), []
            turned = members(theirs.infection_discard ^ bits(state.infection_discard))
            rest = bytes(city for city in state.infection_deck if city not in turned)
            for order in permutations(turned):
                ours = replace(state, infection_deck=bytes(order) + rest)
                while ours.phase == "infect":
                    ours = apply(ours, Infect())[0]
                possible.append(ENDINGS[ours.ending] or outcome(game(ours)))
            assert outcome(theirs) in possible
            outbreaks += theirs.outbreaks - state.outbreaks
    assert outbreaks > 20


def test_its_draws_and_epidemics_do_what_the_rules_say(states):
    epidemics = 0
    for seed, state in enumerate(states):
        theirs = after_cards(state, seed)
        struck = theirs.epidemics - state.epidemics
        if state.phase == "actions" and struck < 2:
            cards = members(game(state).unseen ^ theirs.unseen) + [EPIDEMIC] * struck
            bottom = (
                members(theirs.layers[theirs.layer_count - 1] & bits(state.infection_deck)) if struck else []
            )
            assert bits(bottom) & ~view(state, 0).layers[-1] == 0
            deck = bytes(city for city in state.infection_deck if city not in bottom) + bytes(bottom)
            ours = apply(replace(state, player_deck=bytes(cards), infection_deck=deck), Draw())[0]
            if ours.phase == "intensify":
                ours = apply(ours, Intensify(tuple(ours.infection_discard)))[0]
            assert outcome(theirs) == (ENDINGS[ours.ending] or outcome(game(ours)))
            epidemics += struck
    assert epidemics > 100


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("epidemics", [4, 5, 6])
def test_it_deals_as_the_rules_do(players, epidemics):
    ours, theirs = game(dealt(0, epidemics, players=players)), Game()
    native.library(len(MEMBERS)).new_game(byref(theirs), players, epidemics, c_uint64(1))

    def shape(each):
        sets = [*each.at.hands, each.unseen, each.infection_discard, *each.layers]
        cubes = [sum(each.at.cubes[level::3]).bit_count() for level in range(3)]
        piles = list(each.pile_cards), list(each.pile_epidemics)
        return [cards.bit_count() for cards in sets], cubes, piles, list(each.at.pawns), each.at.stations

    assert shape(theirs) == shape(ours)
    assert len(set(theirs.roles[:players])) == players


@pytest.mark.parametrize("cut", [0, 0.97])
def test_its_cards_come_as_often_as_they_should(cut):
    start, tries = dealt(0, 6, players=4), 9000
    games, unseen = [after_cards(start, seed, cut) for seed in range(tries)], view(start, 0).unseen
    assert sum(each.epidemics for each in games) / tries == pytest.approx(2 / 9, abs=0.015)
    drawn = Counter(card for each in games for card in members(unseen ^ each.unseen))
    assert list(drawn.values()) == pytest.approx([tries * 16 / 9 / 45] * 45, rel=0.2)


def test_cuts_of_one_deck_turn_different_cards():
    start = replace(dealt(0, 6), step="infect")
    turned = [after_cards(start, 0, (cut + 0.5) / 16).infection_discard for cut in range(16)]
    assert len({city for cards in turned for city in members(cards)}) == 9 + 16 * 2

"""From an empty channel to the deal, and on to a rematch."""

import pytest

from bot.host import requests as r
from bot.host.lobby import rematch
from bot.host.notices import CHANNEL
from bot.host.options import DAY, HOUR
from engine.pieces import Role
from engine.refusal import Refusal
from tests.bot.host.table_driver import COMPUTER, STRANGER, A, B, C, D, drive, lobby


def test_two_to_four_seats_begin_with_a_call_to_the_first_player():
    game = lobby(A)
    game.refused(A, r.Begin(), "needs two seats")
    game.refused(A, r.Join(), "already have a seat")
    game.refused(A, drive("Miami"), "not begun")
    for user in (B, C, D):
        game.do(user, r.Join())
    game.refused(STRANGER, r.Join(), "four seats")
    game.refused(STRANGER, r.Begin(), "no seat")
    game.do(C, r.Begin())
    first = game.table.people[game.state.active]
    assert game.told == [("welcome", CHANNEL, ()), ("table", CHANNEL, (first,) * (first != C))]
    game.refused(C, r.Begin(), "already begun")


@pytest.mark.parametrize(
    ("options", "epidemics", "open_hands"),
    [
        ({}, 4, True),
        ({"difficulty": "standard"}, 5, False),
        ({"difficulty": "heroic", "hands": "open"}, 6, True),
        ({"hands": "private"}, 4, False),
    ],
)
def test_the_difficulty_sets_the_epidemics_and_the_default_hands(options, epidemics, open_hands):
    game = lobby(A, B)
    game.do(B, r.Configure(options))
    game.do(A, r.Begin())
    assert (game.table.view().epidemics_in_game, game.state.open_hands) == (epidemics, open_hands)
    assert [to for kind, to, _ in game.told if kind == "hand"] == ([] if open_hands else [A, B])
    game.refused(A, r.Configure({"hands": "open"}), "cannot change")


@pytest.mark.parametrize("changes", [{"pace": "fast"}, {"window": -1}, {"reminder": 10**12}, {"speed": 1}])
def test_a_senseless_setting_is_refused(changes):
    lobby(A).refused(A, r.Configure(changes), "not one of")


def test_only_players_and_moderators_change_settings():
    game = lobby(A)
    game.idle(DAY)
    game.refused(STRANGER, r.Configure({"pace": "live"}), "no seat")
    game.do(STRANGER, r.Configure({"pace": "live"}), moderator=True)
    game.idle(HOUR - 1)
    assert (game.table.status, game.table.options.live) == ("lobby", True)


def test_extra_and_computer_seats_are_added_once_for_a_double_click():
    game = lobby(A)
    game.refused(A, r.RemoveComputer(), "no computer")
    game.do(A, r.AddSeat(computer=True), decision=0)
    game.refused(A, r.AddSeat(computer=True), "moved on", decision=0)
    game.do(A, r.AddSeat(computer=False))
    game.do(A, r.RemoveComputer())
    assert [player.user for player in game.table.players] == [A, A]


def test_chosen_roles_are_kept_and_the_rest_are_dealt():
    lobby(A, B).refused(A, r.ChooseRole(Role.MEDIC), "dealt")
    game = lobby(A, B, A, roles="chosen")
    for role in (Role.MEDIC, Role.SCIENTIST, Role.DISPATCHER):
        game.do(A, r.ChooseRole(role))
    game.refused(B, r.ChooseRole(Role.SCIENTIST), "taken")
    game.do(A, r.Begin())
    assert game.state.roles[::2] == (Role.SCIENTIST, Role.DISPATCHER)
    assert len(set(game.state.roles)) == 3


def test_leaving_takes_the_vote_along_and_the_last_person_closes_the_lobby():
    game = lobby(A, B, C, COMPUTER)
    game.do(A, r.Abandon())
    game.do(A, r.Leave())
    game.do(B, r.Abandon())
    assert (game.table.status, game.table.abandon_votes) == ("lobby", [B])
    game.do(B, r.Leave())
    game.do(C, r.Leave())
    assert game.table.status == "abandoned"


@pytest.mark.parametrize(("pace", "seconds"), [("by-post", 3 * DAY), ("live", HOUR)])
def test_a_lobby_that_nobody_begins_frees_its_channel(pace, seconds):
    game = lobby(A, pace=pace)
    game.idle(seconds - 1)
    assert game.table.holds_channel
    game.idle(1)
    assert not game.table.holds_channel


def test_a_rematch_seats_those_who_stayed_with_the_same_or_new_roles():
    game = lobby(A, B, COMPUTER, difficulty="heroic")
    game.do(A, r.Begin())
    with pytest.raises(Refusal, match="still going"):
        rematch(game.table, A, False)
    game.do(B, r.Leave())
    game.do(A, r.Abandon())
    with pytest.raises(Refusal, match="Only its players"):
        rematch(game.table, B, False)
    options, (players, invited) = rematch(game.table, A, True)
    assert (options, invited) == (game.table.options, {})
    assert [(p.user, p.computer, p.role) for p in players] == [
        (A, False, game.state.roles[0]),
        (None, True, game.state.roles[2]),
    ]
    assert [player.role for player in rematch(game.table, A, False)[1].players] == [None, None]

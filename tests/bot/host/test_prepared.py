"""Prepared turns, as the host keeps and plays them. B is the Researcher in Paris, and is up after A."""

from random import Random

import msgspec
import pytest

from bot.host import prepared
from bot.host import requests as r
from engine import moves
from engine.advisor.talk import Claim, Intention
from engine.refusal import Refusal
from engine.world import CITIES_OF, CITY_NAMES, COLOR_OF, members
from tests.bot.host.random_requests import stroll, visit
from tests.bot.host.table_driver import COMPUTER, STRANGER, A, B, C, drive, sitting
from tests.positions import c

WALK = tuple(drive(city, 1) for city in ("Milan", "Istanbul", "Cairo", "Khartoum"))
SAIL = tuple(drive(city, 2) for city in ("Osaka", "Taipei", "Manila", "Sydney"))
QUIET = ["Lima", "Santiago", "Bogotá", "Miami", "Chicago", "London"]


def table_of(first=(), second=(), **start):
    start = {"cities": ("Atlanta", "Paris", "Tokyo"), "infections": QUIET} | start
    return sitting(first, second, [], **start)


def order(game, user=B, seat=1, steps=WALK, **how):
    return game.do(user, r.Prepare(seat, tuple(steps), ordered=True, **how))


def held_by(game):
    """B is called as usual, with their turn untouched."""
    while game.asked:
        game.do(game.table.players[game.asked[0]].acting, r.Pass())
    assert (game.waits, game.state.actions_left) == ([(1, "turn")], 4)
    assert B in game.pinged or game.table.waits[0].told
    return game.table.players[1].prepared.held_by


def test_an_ordered_turn_is_played_at_once_and_the_next_player_is_called():
    game = table_of()
    order(game)
    game.end_turn()
    assert game.state.pawns[1] == c("Khartoum")
    assert (game.waits, game.pinged) == ([(2, "turn")], {C})
    assert [entry.user for entry in game.log if entry.move in WALK] == [B] * 4
    assert ("prepared", 1) in game.remarks
    assert game.table.players[1].prepared is None


@pytest.mark.parametrize("users", [(A, B, C), (A, B, B)])
def test_two_in_a_row(users):
    game = table_of(users=users)
    order(game)
    order(game, users[2], 2, SAIL)
    game.end_turn()
    assert game.state.pawns[1:] == (c("Khartoum"), c("Sydney"))
    assert (game.table.turn, game.waits) == (4, [(0, "turn")])


def test_a_turn_that_is_only_kept_is_never_played_by_silence():
    game = table_of()
    game.do(B, r.Prepare(1, WALK))
    game.end_turn()
    game.idle(5 * 24 * 3600)
    assert held_by(game) == []


@pytest.mark.parametrize(
    ("start", "steps", "cause"),
    [
        (
            {"draws": ["Epidemic", "Lima"], "bottom": ["São Paulo"], "infection_discard": ["Seoul"]},
            [],
            "epidemic",
        ),
        ({"cubes": {"Lima": 3}}, [], "outbreak"),
        ({"infections": ["Cairo", "Lima"]}, [], "city"),
        ({"infections": ["Paris", "Lima"]}, [], "city"),
        ({"first": ["Government Grant"]}, [moves.GovernmentGrant(0, c("Cairo"))], "city"),
        ({"first": ["Cairo"]}, [moves.DirectFlight(0, c("Cairo"))], "city"),
        (
            {"first": ["Lima", "Bogotá", "Miami", "Lagos"]},
            [moves.Cure(tuple(map(c, ["Lima", "Bogotá", "Miami", "Lagos"])))],
            "cure",
        ),
        ({"outbreaks": 7, "cubes": {"Seoul": 3}}, [], "danger"),
        ({"deck_size": 3}, [], "danger"),
    ],
)
def test_what_its_player_would_want_to_see_holds_it(start, steps, cause):
    game = table_of(**start)
    order(game)
    if steps:
        game.do(A, steps)
    game.end_turn()
    assert held_by(game)[0] == cause


def test_a_new_card_holds_it():
    game = table_of(["Paris"], cities=("Paris", "Paris", "Tokyo"))
    order(game)
    game.do(A, moves.Give(c("Paris"), 1))
    game.answer(B)
    game.end_turn()
    assert held_by(game) == ["hand"]


def test_steps_that_would_treat_another_city_are_not_played():
    game = table_of(["Airlift"], cubes={"Paris": 1, "Essen": 1})
    order(game, steps=[moves.Treat(0), *WALK[:3]])
    game.do(A, moves.Airlift(0, 1, c("Essen")))
    game.answer(B)
    game.end_turn()
    assert held_by(game) == ["meaning"]


@pytest.mark.parametrize(
    ("user", "talk"),
    [
        (C, r.MakeClaim(Claim("collect", 2, 0))),
        (A, r.Offer(c("Lima"), 1)),
        (A, r.Tell((c("Lima"),))),
        (C, r.Suggest((drive("Chicago"),))),
        (C, r.Prepare(2, SAIL, shown=True)),
    ],
)
def test_a_teammates_talk_holds_it_unless_it_came_before(user, talk):
    game, heard = table_of(["Lima"], open_hands=False), table_of(["Lima"], open_hands=False)
    order(game)
    for each in (game, heard):
        each.do(user, talk)
    order(heard)
    for each in (game, heard):
        each.end_turn()
    assert held_by(game) == ["talk"]
    assert heard.state.active == 2


def test_what_a_computer_now_intends_for_this_seat_is_talk():
    game = table_of(users=(COMPUTER, B, C))
    order(game)
    game.do(None, r.EndTurn(True, intentions=(Intention("hand over", c("Lima"), 1),)), computer=0)
    assert held_by(game) == ["talk"]


def test_ones_own_talk_and_a_move_that_was_taken_back_are_no_news():
    game = table_of(["Cairo"])
    order(game)
    game.do(B, r.MakeClaim(Claim("collect", 1, 0)))
    game.do(A, moves.DirectFlight(0, c("Cairo")))
    game.do(A, r.Undo())
    game.end_turn()
    assert game.state.active == 2


def test_it_skips_no_warning_of_end_turn():
    unused = table_of()
    order(unused, steps=WALK[:3])
    curable = table_of(second=["Lima", "Bogotá", "Miami", "Lagos", "Santiago"], stations=["Khartoum"])
    order(curable)
    for game in (unused, curable):
        game.end_turn()
        assert held_by(game) == ["warning"]


def test_it_spends_no_card_that_a_cure_needs_unasked():
    black = [CITY_NAMES[city] for city in members(CITIES_OF[COLOR_OF[c("Cairo")]]) if city != c("Cairo")]
    game = table_of(second=["Cairo"], player_discard=black[:8])
    order(game, steps=[moves.DirectFlight(1, c("Cairo")), *WALK[3:], *WALK[2:]])
    game.end_turn()
    assert held_by(game) == ["card"]


def test_a_table_that_wants_a_goal_plays_nobodys_turn():
    game = table_of()
    order(game)
    game.table.options = msgspec.structs.replace(game.table.options, advice="by-invitation")
    game.refused(C, r.Prepare(2, SAIL, ordered=True), "state a goal first")
    game.end_turn()
    assert held_by(game) == ["goal"]


@pytest.mark.parametrize("yes", [True, False])
def test_it_asks_for_a_teammates_yes_like_any_draft(yes):
    game, steps = (
        table_of(second=["Lima"], cities=("Atlanta", "Paris", "Cairo")),
        [*WALK[:3], moves.Give(c("Lima"), 2)],
    )
    order(game, steps=steps)
    game.end_turn()
    assert (game.waits, game.pinged, game.state.actions_left) == ([(2, "consent")], {C}, 4)
    game.answer(C, yes)
    assert (game.holds(2, "Lima"), game.waits) == (yes, [(2 if yes else 1, "turn")])
    assert game.table.this_turn.returned == ([] if yes else steps)


@pytest.mark.parametrize(
    "leaving", [r.Leave(), r.Leave(C), r.Leave(C, True), r.Leave("computer", True), r.Forget()]
)
def test_it_is_erased_when_the_seat_changes_hands(leaving):
    game = table_of()
    order(game, shown=True)
    game.do(B, leaving)
    assert game.table.players[1].prepared is None


def test_nothing_is_kept_of_it_once_the_game_is_over():
    game = table_of()
    order(game)
    game.do(STRANGER, r.Abandon(), moderator=True)
    assert (game.table.status, game.table.players[1].prepared) == ("abandoned", None)


def test_what_cannot_be_prepared():
    game = table_of(["Airlift"])
    game.refused(A, r.Prepare(0, (drive("Chicago"),)), "has begun")
    game.refused(C, r.Prepare(1, WALK), "a seat that you play")
    game.refused(B, r.Prepare(9, WALK), "a seat that you play")
    game.refused(STRANGER, r.Prepare(1, WALK), "no seat")
    game.refused(B, r.Prepare(1, (moves.Draw(),)), "own moves")
    game.refused(B, r.Prepare(1, (moves.Airlift(0, 1, 0),)), "own moves")
    game.refused(B, r.Prepare(1, WALK[1:]), "Step 1")
    game.refused(B, r.Prepare(1, WALK, mark=1), "moved on")


@pytest.mark.parametrize("seed", range(8))
def test_a_private_turn_changes_nothing_else_until_it_is_played(seed):
    """Twin games take the same random requests. In one, everybody keeps ordering their next turn."""
    start = {"first": ["Airlift", "Lima"], "second": ["One Quiet Night"], "open_hands": seed % 2 == 0}
    plain, twin, rng, orders = table_of(**start), table_of(**start), Random(seed), 0

    def outward(game):
        table = msgspec.json.decode(msgspec.json.encode(game.table))
        for player in table["players"]:
            player.pop("prepared", None)
        return table, game.notices, game.log

    for _ in range(150):
        for user in twin.table.people if not twin.table.paused else ():
            for seat in prepared.may_prepare(twin.table, user):
                twin.now = plain.now
                ordered = prepared.may_order(twin.table) and rng.random() < 0.3
                change = twin.do(user, r.Prepare(seat, stroll(twin.table, seat, rng), ordered=ordered))
                assert (change.notices, change.entries) == ([], [])
                twin.table.changes, orders = plain.table.changes, orders + 1  # No message shows that number.
        asker, request = visit(plain, rng)
        twin.now = plain.now
        if isinstance(request, r.Prepare):
            continue
        try:
            plain.submit(asker, request)
        except Refusal as refusal:
            with pytest.raises(Refusal) as same:
                twin.submit(asker, request)
            assert str(same.value) == str(refusal)
            continue
        twin.submit(asker, request)
        if "prepared" in (remark for remark, _ in twin.remarks):
            break
        assert outward(twin) == outward(plain)
    assert orders

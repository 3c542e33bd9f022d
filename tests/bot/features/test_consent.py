"""Asking a teammate first."""

from bot.features.lobby.lobby import start_lobby
from bot.features.lobby.settings import change_settings
from bot.features.seats.leaving import leave_seat
from bot.features.table.seat import show_hand
from bot.features.turn.actions import treat
from bot.features.turn.sharing import share_or_offer
from bot.features.turn.travel import go
from tests.bot.features.scenes import BLUES, dispatching
from tests.bot.features.table import ANA, BEN, CLEO, labels, words
from tests.positions import c, player, position
from tests.simulated import dealing


async def test_the_fourth_action_can_be_undone_and_a_teammate_must_ask(game):
    await game.begin_at(position())
    await game.run(ANA, go, city=c("Paris"))
    assert "No actions are left" in await game.refused(game.run(ANA, treat))
    await game.tap(BEN, "Undo")
    asked = f"may the Researcher (<@{BEN}>) take back the move “The Scientist drove to"
    assert asked in (await game.table_page()).text
    await game.tap(ANA, "Yes")
    assert (await game.state()).actions_left == 4


async def test_a_request_that_is_already_out_can_be_given_the_end_of_the_turn(game):
    await game.begin_at(dispatching())
    await game.run(ANA, go, city=c("New York"), pawn=1)
    assert "Only your own" in await game.refused(game.tap(BEN, "…and end my turn"))
    await game.press(ANA, await game.tap(ANA, "…and end my turn"), "End turn anyway")
    await game.tap(BEN, "Yes")
    assert (await game.table()).turn == 2


async def test_yes_for_this_game_spares_later_requests_until_it_is_taken_back(game):
    await game.begin_at(dispatching())
    await game.run(ANA, go, city=c("Chicago"), pawn=1)
    given = await game.tap(BEN, "Yes for this game")
    await game.run(ANA, go, city=c("Montreal"), pawn=1)
    assert (await game.state()).pawns[1] == c("Montreal")
    assert "Ask me first again" in labels(await game.run(BEN, show_hand))
    await game.press(BEN, given, "Ask me first again")
    await game.run(ANA, go, city=c("New York"), pawn=1)
    assert (await game.table()).consent.awaited == [1]


async def test_a_no_can_be_followed_by_a_suggestion(game):
    await game.begin_at(dispatching())
    await game.run(ANA, go, city=c("Chicago"), pawn=1)
    page = await game.tap(BEN, "No")
    assert "The Medic said no" in (await game.table_page()).text.split("\n\n")[-1]
    page = await game.press(BEN, page, "Suggest a plan instead")
    page = await game.press(BEN, page, "Treat")
    await game.press(BEN, page, "Suggest this plan")
    assert f"The Medic (<@{BEN}>) suggests" in words(await game.table_page())


async def test_a_quick_table_takes_one_tap_and_anyone_can_opt_out(game):
    await game.run(ANA, start_lobby, {"difficulty": "standard"})
    await game.tap(ANA, "Quick table")
    assert "Joining is agreeing" in (await game.table_page()).text
    for person, label in ((BEN, "Join"), (CLEO, "Join"), (CLEO, "Ask me everything")):
        await game.tap(person, label)
    with dealing(dispatching()):
        await game.tap(ANA, "Begin")
    chosen = (await game.table()).options
    assert (chosen.open_hands, chosen.prompts) == (True, "when-it-matters")
    await game.run(ANA, go, city=c("Chicago"), pawn=1)
    await game.run(ANA, go, city=c("Miami"), pawn=2)
    table = await game.table()
    assert (table.state.pawns[1], table.consent.awaited) == (c("Chicago"), [2])
    assert "cannot change" in await game.refused(game.run(ANA, change_settings, {"consent": "ask"}))


async def test_a_computer_says_why_it_says_no_and_its_last_cure_is_told_once(game):
    seats = player("Medic"), player("Scientist", hand=["Atlanta", *BLUES[:3]])
    await game.begin_at(position(*seats, cured=["red", "black", "yellow"]))
    await game.run(BEN, leave_seat, None, computer=True, until_back=True, seat=None)
    await game.run(ANA, share_or_offer, None, None)
    assert "said no to the Medic: it breaks up a cure." in (await game.table_page()).text.split("\n\n")[-1]
    await game.end_turn(ANA)
    assert words(await game.table_page()).count("The team wins") == 1


async def test_a_computer_answers_a_request_a_full_hand_and_a_window_at_once(game):
    hand = ["Lima", "Delhi", "Seoul", "Bogotá", "Tehran", "Osaka", "Government Grant"]
    await game.run(ANA, start_lobby, {})
    await game.tap(ANA, "Add computer")
    with dealing(position(player("Medic", hand=["Atlanta"]), player("Scientist", hand=hand))):
        await game.tap(ANA, "Begin")

    await game.run(ANA, share_or_offer, None, None)
    table = await game.table()
    assert [(wait.seat, wait.duty) for wait in table.waits] == [(0, "turn")]
    assert table.view().hand_sizes == (0, 7)

    await game.end_turn(ANA)
    assert (await game.table()).turn > 1

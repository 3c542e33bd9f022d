"""Leaving, handing a seat on, being replaced, resuming and abandoning."""

import asyncio

import pytest

from bot.features.directory.my_games import my_games
from bot.features.directory.tables import join_or_list
from bot.features.history.stats import show_stats
from bot.features.seats.leaving import drop_departed, leave_seat, replace_player
from bot.features.seats.stopping import abandon, resume
from bot.features.turn.travel import go
from bot.host.options import DAY, HOUR, MINUTE
from bot.host.requests import Begin, Pause
from engine.refusal import Refusal
from tests.bot.features.table import ANA, BEN, CLEO, DAN, ONLOOKER, Person, labels, words
from tests.bot.features.teams import MODERATOR, acting, begin, start, table_text
from tests.positions import c, player, position
from tests.simulated import dealing

THREE = position(player("Medic"), player("Scientist"), player("Researcher"))


def leave(game, user, to=None, computer=False, until_back=False, bot=False):
    return game.run(user, leave_seat, to and Person(to, bot), computer, until_back, None)


async def test_of_two_replaces_at_once_the_second_is_refused(game):
    await game.begin_at(THREE)
    calls = [game.context(user) for user in (ANA, BEN)]
    wishes = await asyncio.gather(*(replace_player(ctx, 2, None, False) for ctx in calls))
    for ctx in calls:
        ctx.in_server[CLEO] = False
    await calls[0].submit(wishes[0])
    with pytest.raises(Refusal, match="just changed hands"):
        await calls[1].submit(wishes[1])
    assert await acting(game) == [ANA, BEN, ANA]


async def test_an_offer_is_taken_back_declined_and_accepted_by_tapping(game):
    await game.begin_at(position())
    for user, label in [(ANA, "Take the offer back"), (CLEO, "No, thanks")]:
        await leave(game, ANA, CLEO)
        assert "No seat is on offer to you" in await game.refused(game.tap(DAN, "Take the seat"))
        await game.tap(user, label)
        assert "will you play" not in await table_text(game)
    await game.run(ANA, Pause())
    await leave(game, ANA, CLEO)
    await game.tap(CLEO, "Take the seat")
    assert await acting(game) == [CLEO, BEN]


async def test_with_open_hands_a_newcomer_may_go_through_menus_to_their_first_move(game):
    await game.begin_at(position(player("Scientist"), player("Medic", "Atlanta", ["Government Grant"])))
    await game.press(ANA, await game.tap(ANA, "End turn"), "End turn anyway")
    await leave(game, BEN, CLEO)
    assert labels(await game.tap(CLEO, "Play Government Grant"))
    assert await acting(game) == [ANA, BEN]
    await game.tap(CLEO, "Pass")
    assert await acting(game) == [ANA, CLEO]


async def test_a_seat_is_left_taken_handed_on_and_lent(game):
    await game.begin_at(position())
    await leave(game, ANA)
    assert "seat is vacant" in await table_text(game)
    await game.tap(CLEO, "Join")
    assert "A bot cannot" in await game.refused(leave(game, CLEO, ONLOOKER, bot=True))
    assert "not both" in await game.refused(leave(game, CLEO, DAN, computer=True))
    await leave(game, CLEO, DAN)
    await leave(game, DAN, BEN, until_back=True)
    assert f"(played by <@{BEN}>)" in await game.say(BEN, go, city=c("Miami"))
    assert "plays the Scientist again" in await game.say(DAN, join_or_list)
    assert "Scientist's turn" in await game.refused(game.run(BEN, go, city=c("Atlanta")))


async def test_a_bare_replace_takes_both_seats_of_the_one_who_is_overdue(game):
    await start(game, ANA)
    await game.tap(ANA, "Extra seat")
    await game.tap(BEN, "Join")
    assert "has not begun" in await game.refused(game.run(BEN, drop_departed))
    with dealing(THREE):
        await game.tap(BEN, "Begin")
    await game.wait(3 * DAY + MINUTE)
    said = await game.say(BEN, replace_player, None, None, False)
    assert said == f"<@{BEN}> now plays the Medic and the Scientist."


@pytest.mark.parametrize(
    ("command", "label"),
    [(leave, "Leave and end"), (lambda game, user: game.run(user, abandon), "Abandon the game")],
)
async def test_the_last_person_is_asked_before_the_game_ends(game, command, label):
    await game.begin_at(position())
    await leave(game, BEN)
    assert "cannot be undone" in await game.refused(command(game, ANA))
    await game.press(ANA, await command(game, ANA), label)
    assert "was abandoned" in await table_text(game)


async def test_abandoning_takes_most_of_the_table_or_a_moderator(game):
    await begin(game, ANA, BEN, CLEO)
    assert "no seat" in await game.refused(game.run(ONLOOKER, abandon))
    assert "1 of the 2 needed" in await game.say(ANA, abandon)
    await game.run(BEN, abandon)
    assert "was abandoned" in await table_text(game)
    assert "No game has been finished" in await game.say(ANA, show_stats)
    await game.tap(ANA, "Rematch, same roles")
    await game.run(BEN, join_or_list)
    await game.run(ANA, Begin())
    game.server.moderators.add(MODERATOR)
    question = await game.run(MODERATOR, abandon)
    assert (labels(question), (await game.table()).status) == (["Abandon the game"], "playing")
    assert "closed the table" in words(await game.press(MODERATOR, question, "Abandon the game"))


async def test_silent_games_are_shelved_and_go_on_in_any_free_channel(game):
    second, third, fourth = (game.elsewhere() for _ in range(3))
    for channel in (game, second):
        await channel.begin_at(position(), pace="live")
    await game.wait(30 * DAY + HOUR)
    assert "shelved" in await second.refused(second.run(ANA, go, city=c("Miami")))
    assert (await second.say(ANA, my_games)).count("shelved") == 2

    await third.press(ANA, await third.run(ANA, resume), "Resume 2")
    assert "drove to Miami" in await third.say(ANA, go, city=c("Miami"))
    assert "Miami" in words(await third.table_page())
    await fourth.run(ANA, resume)
    assert (await fourth.table()).status == "playing"
    await start(game, ANA)
    assert "is forming" in await table_text(game)

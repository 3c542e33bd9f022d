"""A ranking can be trusted: who is new to a deal, who is told what, and how a challenge ends."""

import re

import pytest

from bot.features.history import export
from bot.features.looks import board, log
from bot.features.positions import second_try
from bot.features.review import review
from bot.host.options import DAY, HOUR
from bot.ui.control_ids import ControlId
from tests.bot.chat.test_deals import here, moderator, ranked, refusal, short_games, there  # noqa: F401
from tests.bot.chat.test_positions import start_from
from tests.bot.store.service_driver import sql
from tests.positions import player, position
from tests.simulated import labels, last, press

ENDED = "The challenge has ended"
# ruff: noqa: F811
LOOKS = {
    "export": lambda game: "pandemic export",
    "review": lambda game: "pandemic review",
    "log": lambda game: "log",
    "odds": lambda game: "odds",
    "record": export.export_record.press,
    "past log": log.past_log.press,
    "turn": lambda game: review.past_turn.press(game, 1),
    "play from here": lambda game: second_try.play_from.press(game, 1),
    "piles": lambda game: board.show_piles.press(),
    "text": lambda game: board.board_in_words.press(),
}


async def ask(place, person, table, look):
    if isinstance(asked := LOOKS[look](table.id), str):
        return last(await place.slash(person, asked))
    name = ControlId(table.id, 0, asked).write(0)
    return last(await place.room.send_control(person, name, channel=place.channel))


async def lobby(place, first, *others, **given):
    await place.slash(first, "pandemic start", **{"thread": False} | given)
    for other in others:
        await place.slash(other, "pandemic join")
    return place.message("Begin")


async def lose(place, first, second, **given):
    await place.begin(first, second, thread=False, **given)
    await place.end_turns(first, second, first)


@pytest.mark.parametrize("look", LOOKS)
async def test_whoever_is_shown_a_deals_cards_is_told_first_and_is_then_not_ranked(room, here, there, look):
    ana, ben, cleo, dev, _ = room.people
    table = await here.win(ana, ben)
    question = await ask(here, cleo, table, look)
    assert (question.ephemeral, question.attachments, labels(question)) == (True, [], ["Show it anyway"])
    assert "is **ranked**" in (await lobby(there, cleo, dev, deal=table.deal.code)).content

    await press(cleo, question, "Show it anyway")
    await room.restart()
    assert f"is not new to <@{cleo.id}>." in there.message("Begin").content
    await press(dev, last(await there.slash(dev, "pandemic begin")), "Begin anyway")
    await there.slash(cleo, "cure")
    assert "Not ranked" in there.closing.content
    assert ranked(room, await there.say(ana, "pandemic standings")) == [(1, [0, 1])]


async def test_leaving_to_read_the_decks_after_midnight_and_coming_back_is_not_ranked(room, here, there):
    ana, ben, cleo, dev, _ = room.people
    await there.win(cleo, dev, deal="daily", thread=False)
    await here.begin(ana, ben, deal="daily", thread=False)
    await room.env.advance_time(DAY)
    await here.slash(ben, "pandemic leave")
    question = last(await there.slash(ben, "pandemic export"))
    assert "take a seat there again" in question.content
    await press(ben, question, "Show it anyway")
    assert question.attachments
    await here.slash(ben, "pandemic join")
    await here.slash(ana, "cure")
    assert "Not ranked" in here.closing.content


async def test_a_record_from_a_friend_and_a_seat_at_its_position_count_as_seeing(room, here, there):
    ana, ben, cleo, dev, eve = room.people
    code = (await there.win(ana, ben)).deal.code
    await start_from(room, room.file_of(last(await there.slash(ana, "pandemic export"))), cleo, turn=1)
    await here.slash(dev, "pandemic join")
    assert "whoever plays it is not ranked" in here.message("Begin").content
    question = last(await here.slash(cleo, "pandemic begin"))
    assert re.findall(r"<@(\d+)>", question.content) == [str(dev.id)]
    await press(cleo, question, "Begin anyway")
    assert f"not new to <@{dev.id}>." in (await lobby(there, eve, dev, deal=code)).content


async def test_a_forgotten_person_is_new(room, here, there):
    ana, ben, cleo, *_ = room.people
    table = await here.win(ana, ben)
    await press(cleo, await ask(here, cleo, table, "export"), "Show it anyway")
    for person in (ana, cleo):
        await room.service.forget(person.id)
    await there.win(ana, cleo, deal=table.deal.code)
    assert "**1st place** of 2 teams" in there.closing.content


async def test_begin_asks_before_a_newcomers_try_is_spent_and_a_no_spends_nothing(room, here, there):
    ana, ben, cleo, dev, _ = room.people
    await there.win(ana, ben, deal="daily", thread=False)
    shown = await lobby(here, cleo, ana, deal="daily")
    assert re.search(f"Not ranked.*is not new to <@{ana.id}>", shown.content)
    assert f"of <@{cleo.id}>" in await room.refused(press(cleo, shown, "Begin"))
    await here.slash(ana, "pandemic leave")
    await here.slash(dev, "pandemic join")
    assert "is **ranked**" in here.message("Begin").content
    await here.slash(cleo, "pandemic begin")
    await here.slash(cleo, "cure")
    assert "**1st place** of 2 teams" in here.closing.content


async def test_begin_asks_if_the_challenge_has_closed_since_the_lobby_opened(room, here, moderator):
    ana, ben = room.people[:2]
    await here.slash(moderator, "pandemic challenge", title="Cup", closes="1 hour")
    await lobby(here, ana, ben, deal="Cup")
    await room.env.advance_time(2 * HOUR)
    assert "has closed since" in await room.refused(here.slash(ana, "pandemic begin"))


async def test_a_seat_in_a_running_game_asks_first_if_it_costs_a_ranking(room, here, there):
    ana, ben, cleo, dev, eve = room.people
    await there.win(cleo, dev, deal="daily", thread=False)
    await here.begin(ana, ben, deal="daily", thread=False)
    await here.slash(ben, "pandemic leave")
    question = last(await here.slash(cleo, "pandemic join"))
    assert ("no longer ranked" in question.content, (await here.table()).people) == (True, [ana.id])
    await press(cleo, question, "Take the seat anyway")
    await here.slash(cleo, "pandemic leave")
    assert "uses up your one ranked try" in await room.refused(here.slash(eve, "pandemic join"))
    await here.slash(ana, "cure")
    assert "Not ranked" in here.closing.content


async def test_reading_a_running_daily_game_counts_at_every_table_but_that_one(room, here, there):
    ana, ben, cleo, dev, _ = room.people
    await here.begin(ana, ben, deal="daily", thread=False)
    await press(cleo, await ask(here, cleo, await here.table(), "log"), "Show it anyway")
    assert f"not new to <@{cleo.id}>" in (await lobby(there, cleo, dev, deal="daily")).content
    await here.slash(ben, "pandemic leave")
    await here.slash(cleo, "pandemic join")
    await here.slash(ana, "cure")
    assert "**1st place**" in here.closing.content


@pytest.mark.parametrize("button", ["Rematch", "Rematch, same roles", "Retry this deal"])
async def test_nobody_is_seated_in_a_new_lobby_without_their_own_yes(room, here, button):
    ana, ben = room.people[:2]
    await here.win(ana, ben)
    await press(ana, here.closing, button)
    assert ((await here.table()).people, room.pinged(here.message("Begin"))) == ([ana.id], [1])
    assert "seats" in await room.refused(here.slash(ana, "pandemic begin"))
    await press(ben, here.message("Begin"), "No, thanks")
    assert f"<@{ben.id}> said no, thanks" in here.message("Begin").content
    assert await room.service.games.of_user(ben.id, "lobby") == []
    await press(ben, here.message("Begin"), "Join")
    assert "no, thanks" not in here.message("Begin").content


@pytest.mark.parametrize("roles", ["dealt", "chosen"])
async def test_keeping_the_roles_once_does_not_change_the_tables_setting(room, here, roles):
    ana, ben = room.people[:2]
    await here.win(ana, ben, roles=roles)
    await press(ana, here.closing, "Rematch, same roles")
    for person, command in ((ben, "pandemic join"), (ana, "pandemic begin"), (ana, "cure")):
        await here.slash(person, command)
    await press(ana, here.closing, "Rematch")
    assert (await here.table()).options.roles == roles


async def test_just_after_midnight_yesterdays_standings_go_by_every_name(room, here, there):
    ana, ben = room.people[:2]
    deal = (await here.win(ana, ben, deal="daily", thread=False)).deal
    await room.env.advance_time(deal.closes - room.env.now().timestamp() + 60)
    names = ("daily", "Yesterday", "yesterday's", deal.name, f"the daily deal of {deal.name}")
    for given in ({}, *({"deal": name} for name in names)):
        assert ranked(room, await there.say(ana, "pandemic standings", **given)) == [(1, [0, 1])]
    for name in ("today", "2001-01-01"):
        assert "Nobody has begun" in await refusal(there.slash(ana, "pandemic standings", deal=name))
    assert "Play it unranked" in labels(last(await there.slash(ana, "pandemic start", deal="yesterday")))


def endings(room):
    return [message for message in room.public() if ENDED in message.content]


async def test_a_challenge_ends_once_when_its_last_ranked_game_has(room, here, there, moderator):
    ana, ben, cleo, dev, _ = room.people
    cards = [last(await here.slash(moderator, "pandemic challenge", title="Cup", closes="2 hours"))]
    cards.append(last(await here.slash(moderator, "pandemic challenge")))
    await there.win(ana, ben, deal="Cup", thread=False)
    await there.begin(cleo, dev, deal="Cup", thread=False)
    await here.begin(ana, ben, deal="Cup", thread=False)  # Unranked, so it is not waited for.
    await room.env.advance_time(3 * HOUR)
    for card in cards:
        assert (ranked(room, card.content), labels(card)) == (
            [(1, [0, 1])],
            ["Standings", "Play it unranked"],
        )
        assert "1 ranked game" in card.content
    assert endings(room) == []

    await room.restart()
    await there.slash(cleo, "cure")
    await here.slash(ana, "cure")
    await room.restart()
    await room.env.advance_time(DAY)
    (final,) = endings(room)
    assert room.pinged(final) == []
    for message in (final, *cards):
        assert ranked(room, message.content) == [(1, [0, 1]), (1, [2, 3])]
        assert "ranked game" not in message.content


async def test_an_ending_outlasts_a_deleted_card_and_a_passing_fault(room, here, moderator):
    card = last(await here.slash(moderator, "pandemic challenge", title="Cup", closes="1 hour"))
    room.env.backend.delete_message(room.channel.id, card.id)
    room.env.inject_error("POST", f"/channels/{room.channel.id}/messages", status=503, times=2)
    await room.env.advance_time(2 * HOUR)
    assert len(endings(room)) == 1


async def test_history_is_by_the_end_of_each_game_and_marks_the_unranked(room, here, there):
    ana, ben, cleo, dev, _ = room.people
    await here.begin(ana, ben)
    quick = await there.win(cleo, dev)
    await there.win(cleo, dev, deal=quick.deal.code)
    await room.env.advance_time(2 * DAY)
    await here.slash(ana, "cure")
    slow, again, first = (await here.say(ana, "pandemic history")).splitlines()[1:]
    assert f"<@{ana.id}>" in slow
    assert int(re.search(r"<t:(\d+)", slow)[1]) == pytest.approx(room.env.now().timestamp(), abs=HOUR)
    assert ["unranked" in line for line in (slow, again, first)] == [False, True, False]


async def test_a_lone_loss_has_no_place(room, here):
    ana, ben = room.people[:2]
    await lose(here, ana, ben)
    standings = await here.say(ana, "pandemic standings")
    assert "lost with 3 cures" in standings
    assert "1st" not in standings + here.closing.content


async def test_a_retry_keeps_the_order_of_the_seats_whoever_asks_and_answers_first(room, here):
    ana, ben, cleo = team = room.people[:3]
    await room.begin_at(position(*map(player, ("Medic", "Scientist", "Dispatcher"))))
    for person in (ana, ben):
        await here.slash(person, "pandemic abandon")
    await press(cleo, here.closing, "Retry this deal")
    for person in (ben, ana):
        await here.slash(person, "pandemic join")
    assert (await here.table()).people == [person.id for person in team]


async def test_a_card_that_the_bot_had_not_noted_is_found_by_its_first_press(room, here, moderator):
    card = last(await here.slash(moderator, "pandemic challenge", title="Cup", closes="1 hour"))
    sql(room.settings.database, "DELETE FROM cards")
    await press(room.people[0], card, "Start a table")
    await room.env.advance_time(2 * HOUR)
    assert ("has closed" in card.content, len(endings(room))) == (True, 1)

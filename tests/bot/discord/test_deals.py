"""Deals across threads and restarts, and a challenge's card."""

import re

import discord
import pytest

from bot.host.options import DAY, HOUR
from tests.bot.discord.places import Place
from tests.bot.short_games import REDS
from tests.bot.store.service_driver import sql
from tests.simulated import answers, choose, id_of, labels, last, press, words

pytestmark = pytest.mark.usefixtures("short_games")
ENDED = "The challenge has ended"


async def refusal(asking):
    (answer,) = answers(await asking)
    assert answer.ephemeral
    return words(answer)


def ranked(room, text):
    """Each line of the standings as its place and its people."""
    numbers = {str(person.id): n for n, person in enumerate(room.people)}
    lines = re.findall(r"^\*\*(\d+)\w\w\*\* (.*)", text, re.MULTILINE)
    return [(int(place), [numbers[user] for user in re.findall(r"<@(\d+)>", rest)]) for place, rest in lines]


async def thread_from(room, person, card):
    thread = int(re.search(r"<#(\d+)>", last(await press(person, card, "Start a table")).content)[1])
    return Place(room, type(room.channel)(room.env, room.guild, room.env.backend.get_channel(thread)))


def endings(room):
    return [message for message in room.public() if ENDED in message.content]


async def test_a_challenge_of_three_tables_in_threads_runs_across_a_restart_to_its_standings(
    room, here, moderator
):
    room.people.append(room.guild.add_member(room.env.create_user("player-6")))
    teams = list(zip(room.people[::2], room.people[1::2], strict=True))
    card = last(await here.slash(moderator, "pandemic challenge", title="Winter Cup", difficulty="standard"))
    assert not card.ephemeral
    places = [await thread_from(room, first, card) for first, _ in teams]
    for place, (first, second) in zip(places, teams, strict=True):
        join = id_of(next(m for m in room.public() if f"<#{place.channel.id}>" in m.content), "Join")
        await room.send_control(second, join)
        room.env.backend.add_thread_member(place.channel.id, moderator.id)
        assert "2 seats, and all are taken" in await refusal(place.slash(moderator, "pandemic join"))
        await place.slash(first, "pandemic begin")
    tables = [await place.table() for place in places]
    assert {table.parent for table in tables} == {room.channel.id}
    assert len({(table.deal, table.start, table.options.difficulty) for table in tables}) == 1
    assert "No team" in await room.say(moderator, "pandemic standings")

    await places[0].end_turns(*teams[0])
    await places[1].end_turns(*teams[1])
    await room.restart()
    await places[0].end_turns(teams[0][0])
    await places[1].slash(teams[1][0], "cure")
    await places[2].slash(teams[2][0], "cure")

    assert "**1st place** of 3 teams" in places[2].closing.content
    assert "A table of computers: won in 1 turn" in places[2].closing.content
    standings = words(last(await press(moderator, card, "Standings")))
    assert ranked(room, standings) == [(1, [4, 5]), (2, [2, 3]), (3, [0, 1])]
    assert re.findall(r">: (won in \d|lost with \d)", standings) == ["won in 1", "won in 3", "lost with 3"]
    assert await room.say(moderator, "pandemic standings", deal="winter cup") == standings
    outside = "\n".join(words(message) for message in room.public())
    assert outside.count("· the challenge `Winter Cup`") == 3
    assert not any(secret in outside for secret in ("Scientist", "Medic", *REDS, tables[0].deal.key))


async def test_a_code_works_once_its_game_is_over_and_only_newcomers_are_ranked(
    room, here, there, monkeypatch
):
    monkeypatch.setattr("bot.runtime.computer_table.REST", rest := 600)  # simcord waits out a shorter sleep.
    ana, ben, cleo, dev, _ = room.people
    await here.begin(ana, ben)
    code = (await here.table()).deal.code
    assert code in await here.say(cleo, "pandemic status")
    assert "not over yet" in await refusal(there.slash(cleo, "pandemic start", deal=code))
    await here.slash(ana, "cure")
    assert "still to play" in here.closing.content
    await room.restart()
    await room.env.advance_time(rest + 1)
    assert "A table of computers: won in 1 turn" in here.closing.content

    await there.win(cleo, dev, deal=f" {code[:4]}-{code[4:]} ".lower())
    assert "**1st place** of 2 teams" in there.closing.content

    await press(ben, here.closing, "Retry this deal")
    assert ((await here.table()).people, (await here.table()).deal.code) == ([ben.id], code)
    await here.slash(ana, "pandemic join")
    await here.slash(ana, "pandemic begin")
    await here.slash(ana, "cure")
    assert "Not ranked: somebody here had played" in here.closing.content
    assert ranked(room, await here.say(ana, "pandemic standings")) == [(1, [0, 1]), (1, [2, 3])]


async def test_a_newcomer_plays_the_daily_deal_with_a_computer_and_sees_their_place(room, here, there):
    ana, ben, cleo, dev, eve = room.people
    await here.slash(ana, "pandemic start", roles="chosen")
    for label in ("Daily deal", "Fresh deal", "Daily deal", "Add computer"):
        await press(ana, room.table_message(), label)
    assert "the daily deal" in room.table_message().content
    assert "Choose your role…" not in labels(room.table_message())
    assert "no seat" in await room.refused(press(ben, room.table_message(), "Fresh deal"))
    await press(ana, room.table_message(), "Begin")
    await here.slash(ana, "cure")
    assert "**1st place**, as the only team with hints or computer seats" in here.closing.content
    assert "🏅" not in here.closing.content
    assert "A table of computers: won" in here.closing.content

    await there.begin(ben, cleo, deal="Daily")
    await there.slash(ben, "pandemic configure", hints=True)
    await there.slash(ben, "hint")
    await there.slash(ben, "cure")
    await there.win(dev, eve, deal="daily")
    unaided, aided = (await here.say(ana, "pandemic standings", deal="daily")).split("With hints")
    assert (ranked(room, unaided), ranked(room, aided)) == ([(1, [3, 4])], [(1, [0]), (1, [1, 2])])


async def test_a_look_at_a_deals_cards_changes_its_lobby_and_outlasts_a_restart(room, here, there):
    ana, ben, cleo, dev, _ = room.people
    await there.slash(cleo, "pandemic start", deal=(await here.win(ana, ben)).deal.code)
    await there.slash(dev, "pandemic join")
    for command in ("pandemic export", "pandemic review", "log", "odds"):
        question = last(await here.slash(cleo, command))
        assert (question.ephemeral, question.attachments, labels(question)) == (True, [], ["Show it anyway"])
    await press(cleo, question, "Show it anyway")
    await room.restart()
    assert f"is not new to <@{cleo.id}>." in there.message("Begin").content
    assert "Begin anyway" in labels(last(await there.slash(dev, "pandemic begin")))


async def test_a_challenge_outlives_its_card_and_ranks_no_game_that_begins_after_it_closes(
    room, here, moderator
):
    ana, ben = room.people[:2]
    card = last(await here.slash(moderator, "pandemic challenge", title="Cup", closes="2 hours"))
    room.env.backend.delete_message(room.channel.id, card.id)
    again = last(await here.slash(moderator, "pandemic challenge", title=" cup "))
    assert again.content == card.content == last(await here.slash(moderator, "pandemic challenge")).content
    assert "already open" in await refusal(here.slash(moderator, "pandemic challenge", title="Cup", seats=3))
    assert (await room.complete(ana, "pandemic start", "deal", "cu"))[0].endswith(
        "Cup (Introductory, 2 seats)"
    )

    start = id_of(again, "Start a table")
    await room.env.advance_time(3 * HOUR)
    assert "has closed" in await refusal(here.slash(moderator, "pandemic challenge", title="Cup"))
    assert "closed <t:" in await refusal(room.send_control(ana, start))
    assert await room.service.games.live_in_guild(room.guild.id) == []
    await press(ana, last(await here.slash(ana, "pandemic start", deal="Cup")), "Play it unranked")
    await here.slash(ben, "pandemic join")
    await here.slash(ana, "pandemic begin")
    await here.slash(ana, "cure")
    assert "had closed when this game began" in here.closing.content
    assert "No team" in await here.say(ana, "pandemic standings", deal="Cup")


async def test_only_a_moderator_names_a_challenge_and_its_name_stays_text(room, here, moderator):
    ana = room.people[0]
    assert "Only a moderator" in await refusal(here.slash(ana, "pandemic challenge", title="Cup"))
    day = room.env.now().date()
    name, closes = f"`@everyone\n# <@{ana.id}>';--", f"{day.year + day.month // 12}-{day.month % 12 + 1}-15"
    card = last(await here.slash(moderator, "pandemic challenge", title=name, closes=closes))
    assert f"`'@everyone # <@{ana.id}>';--`" in card.content
    assert room.pinged(card) == []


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


async def test_a_card_that_the_bot_had_not_noted_is_found_by_its_first_press(room, here, moderator):
    card = last(await here.slash(moderator, "pandemic challenge", title="Cup", closes="1 hour"))
    sql(room.settings.database, "DELETE FROM cards")
    await press(room.people[0], card, "Start a table")
    await room.env.advance_time(2 * HOUR)
    assert ("has closed" in card.content, len(endings(room))) == (True, 1)


async def test_a_taken_channel_offers_a_thread_for_the_same_deal(room, here):
    ana, ben = room.people[:2]
    await here.slash(ana, "pandemic start")
    taken = last(await here.slash(ben, "pandemic start", deal="daily", difficulty="heroic"))
    await press(ben, taken, "Start in a thread")
    table = await room.service.load((await room.service.games.of_user(ben.id))[0])
    assert (table.daily, table.options.difficulty, table.parent) == (True, "heroic", room.channel.id)


async def test_a_game_in_a_hidden_channel_is_read_only_by_who_can_see_it(room, here):
    ana, ben, cleo = room.people[:3]
    hidden = {cleo: discord.PermissionOverwrite(view_channel=False)}
    await Place(room, room.guild.create_text_channel("staff", overwrites=hidden)).win(ana, ben)
    listed = last(await here.slash(cleo, "pandemic history"))
    assert "cannot see" in words(last(await choose(cleo, listed, "Log of", "1.")))
    assert "no finished game" in await here.say(ana, "pandemic history", player=cleo)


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

"""Teams on the same deal: codes, the daily deal, challenges, standings and history."""

import re
from unittest.mock import patch

import discord
import pytest
from simcord.results import ResponseMessage

from bot.host.options import DAY, HOUR
from bot.runtime.computer_table import REST
from engine.record import replay
from tests.positions import player, position
from tests.simulated import answers, choose, id_of, labels, last, options, press, words

REDS = ["Tokyo", "Osaka", "Seoul", "Beijing"]
NEARLY_WON = position(
    player("Scientist", hand=REDS), player("Medic"), cured=["blue", "yellow", "black"], deck_size=4
)
"""The Scientist can win in turn 1 or 3. Otherwise the Player deck runs out in turn 3."""


@pytest.fixture(autouse=True)
def short_games():
    with (
        patch("bot.host.lobby.deal", return_value=NEARLY_WON),
        patch("bot.host.deals.deal", return_value=NEARLY_WON),
    ):
        yield


@pytest.fixture
def moderator(room):
    role = room.guild.create_role("moderators", permissions=discord.Permissions(manage_messages=True))
    return room.guild.add_member(room.env.create_user("moderator"), roles=[role])


class Place:
    """A channel or a thread."""

    def __init__(self, room, channel):
        self.room, self.channel = room, channel

    async def table(self):
        return await self.room.service.load(await self.room.service.games.in_channel(self.channel.id))

    async def slash(self, person, name, /, **given):
        right_here = {"thread": False} if name == "pandemic start" else {}
        return await person.slash(self.channel, name, **right_here | given)

    async def say(self, person, name, **given):
        return words(last(await self.slash(person, name, **given)))

    def message(self, label):
        stored = self.room.env.backend.messages[self.channel.id].values()
        public = [ResponseMessage(self.room.env, m) for m in stored if not m.is_ephemeral]
        return next(m for m in reversed(public) if label in labels(m))

    @property
    def closing(self):
        return self.message("Retry this deal")

    async def begin(self, first, second, **given):
        await self.slash(first, "pandemic start", **given)
        await self.slash(second, "pandemic join")
        await self.slash(first, "pandemic begin")

    async def end_turns(self, *people):
        for person in people:
            await press(person, last(await self.slash(person, "end")), "End turn anyway")

    async def win(self, first, second, **given):
        await self.begin(first, second, **given)
        await self.slash(first, "cure")
        return await self.table()


@pytest.fixture
def here(room):
    return Place(room, room.channel)


@pytest.fixture
def there(room):
    return Place(room, room.guild.create_text_channel("other"))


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
    assert "A table of computers won in 1 turn" in places[2].closing.content
    standings = words(last(await press(moderator, card, "Standings")))
    assert ranked(room, standings) == [(1, [4, 5]), (2, [2, 3]), (3, [0, 1])]
    assert re.findall(r": (won in \d|lost with \d)", standings) == ["won in 1", "won in 3", "lost with 3"]
    assert await room.say(moderator, "pandemic standings", deal="winter cup") == standings
    outside = "\n".join(words(message) for message in room.public())
    assert outside.count("· the challenge `Winter Cup`") == 3
    assert not any(secret in outside for secret in ("Scientist", "Medic", *REDS, tables[0].deal.key))


async def test_a_code_works_once_its_game_is_over_and_only_newcomers_are_ranked(room, here, there):
    ana, ben, cleo, dev, _ = room.people
    await here.begin(ana, ben)
    code = (await here.table()).deal.code
    assert code in await here.say(cleo, "pandemic status")
    assert "not over yet" in await refusal(there.slash(cleo, "pandemic start", deal=code))
    await here.slash(ana, "cure")
    assert "still to play" in here.closing.content
    await room.restart()
    await room.env.advance_time(REST + 1)
    assert "A table of computers won in 1 turn" in here.closing.content

    await there.win(cleo, dev, deal=f" {code[:4]}-{code[4:]} ".lower())
    assert "**1st place** of 2 teams" in there.closing.content

    await press(ben, here.closing, "Retry this deal")
    assert ((await here.table()).people, (await here.table()).deal.code) == ([ben.id], code)
    await here.slash(ana, "pandemic join")
    await here.slash(ana, "pandemic begin")
    await here.slash(ana, "cure")
    assert "Not ranked: somebody here had played" in here.closing.content
    assert ranked(room, await here.say(ana, "pandemic standings")) == [(1, [0, 1]), (1, [2, 3])]


async def test_a_bad_code_or_a_wrong_table_is_refused_with_a_way_on(room, here):
    ana, ben = room.people[:2]
    code = (await here.win(ana, ben)).deal.code
    for text in ("ZZZZZZZZ", code[:-1], "' OR 1 --", "@everyone", "`"):
        assert "no such deal" in await room.refused(here.slash(ana, "pandemic start", deal=text))
    abroad = room.env.create_guild("Abroad")
    asking = abroad.add_member(ana.user).slash(
        abroad.create_text_channel("games"), "pandemic start", deal=code
    )
    assert "only in the server where it was dealt" in await refusal(asking)
    for given in ({"difficulty": "heroic"}, {"roles": "chosen"}):
        assert " out." in await room.refused(here.slash(ana, "pandemic start", deal=code, **given))

    await here.slash(ana, "pandemic start", deal=code)
    assert "for 2 seats, and the table has 1" in await room.refused(here.slash(ana, "pandemic begin"))
    assert "deal decides" in await room.refused(here.slash(ana, "pandemic configure", difficulty="heroic"))
    assert not {"Heroic", "Chosen roles"} & set(options(room.table_message(), "Change a setting"))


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
    assert "A table of computers won" in here.closing.content

    await there.begin(ben, cleo, deal="Daily")
    await there.slash(ben, "pandemic configure", hints=True)
    await there.slash(ben, "hint")
    await there.slash(ben, "cure")
    await there.win(dev, eve, deal="daily")
    unaided, aided = (await here.say(ana, "pandemic standings", deal="daily")).split("With hints")
    assert (ranked(room, unaided), ranked(room, aided)) == ([(1, [3, 4])], [(1, [0]), (1, [1, 2])])


async def test_there_is_a_daily_deal_for_each_day_and_difficulty(room, here):
    ana, ben = room.people[:2]
    assert "Nobody has begun" in await refusal(here.slash(ana, "pandemic standings"))
    codes = [(await here.win(ana, ben, deal="daily")).deal.code for _ in range(2)]
    codes += [(await here.win(ana, ben, deal="daily", difficulty="heroic")).deal.code]
    which = last(await here.slash(ana, "pandemic standings", deal="daily"))
    assert labels(which) == ["Standings 1", "Standings 2"]
    await room.env.advance_time(DAY)
    codes += [(await here.win(ana, ben, deal="daily")).deal.code]
    assert [codes.index(code) for code in codes] == [0, 0, 2, 3]


async def test_nobody_can_scout_a_deal_that_is_open_or_that_they_are_playing(room, here, there):
    ana, ben, cleo, dev, eve = room.people
    code = (await there.win(cleo, dev, deal="daily")).deal.code
    await here.begin(ana, ben, deal="daily")
    assert "still playing this deal" in await refusal(there.slash(ana, "pandemic start", deal=code))
    assert "would spoil" in await refusal(there.slash(eve, "pandemic export"))
    assert last(await there.slash(cleo, "pandemic export")).attachments
    listed = last(await here.slash(eve, "pandemic history"))
    for menu in ("Log of", "Export"):
        assert "would spoil" in words(last(await choose(eve, listed, menu, "1.")))

    await there.slash(eve, "pandemic start", deal="daily")
    await there.slash(ben, "pandemic join")
    assert f"<@{ben.id}> is still playing" in await refusal(there.slash(eve, "pandemic begin"))

    await room.env.advance_time(DAY)
    assert last(await there.slash(eve, "pandemic export")).attachments
    assert "still playing this deal" in await refusal(there.slash(ana, "pandemic export"))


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
    for given, why in [
        ({}, "Give `title:`"),
        ({"title": "x" * 51}, "1 to 50"),
        ({"title": "\u200b"}, "1 to 50"),
        ({"title": "DAILY"}, "another deal"),
        ({"title": "Cup", "closes": "soon"}, "such as"),
        ({"title": "Cup", "closes": "2031-02-30"}, "such as"),
        ({"title": "Cup", "closes": "2001-01-01"}, "a year from now"),
    ]:
        assert why in await refusal(here.slash(moderator, "pandemic challenge", **given))
    day = room.env.now().date()
    name, closes = f"`@everyone\n# <@{ana.id}>';--", f"{day.year + day.month // 12}-{day.month % 12 + 1}-15"
    card = last(await here.slash(moderator, "pandemic challenge", title=name, closes=closes))
    assert f"`'@everyone # <@{ana.id}>';--`" in card.content
    assert room.pinged(card) == []


async def test_a_taken_channel_offers_a_thread_for_the_same_deal(room, here):
    ana, ben = room.people[:2]
    await here.slash(ana, "pandemic start")
    taken = last(await here.slash(ben, "pandemic start", deal="daily", difficulty="heroic"))
    await press(ben, taken, "Start in a thread")
    table = await room.service.load((await room.service.games.of_user(ben.id))[0])
    assert (table.daily, table.options.difficulty, table.parent) == (True, "heroic", room.channel.id)


async def test_history_pages_and_gives_each_games_log_record_and_retry(room, here, there, monkeypatch):
    monkeypatch.setattr("bot.features.history.games.GAMES_A_PAGE", 2)
    ana, ben, cleo, dev, eve = room.people
    assert "no finished game" in await here.say(ana, "pandemic history")
    tables = [await here.win(*team) for team in ((ana, ben), (ana, ben), (cleo, dev))]
    await here.begin(ana, cleo)
    await here.end_turns(ana, cleo, ana)
    codes = [table.deal.code for table in (await here.table(), *reversed(tables))]

    first = last(await there.slash(eve, "pandemic history"))
    assert re.findall("`(.{8})`", first.content) == codes[:2]
    assert "lost with 3 cures" in first.content
    older = last(await press(eve, first, "Older"))
    assert (re.findall("`(.{8})`", older.content), labels(older)[-1]) == (codes[2:], "⏮ Newest")
    assert re.findall("`(.{8})`", await there.say(eve, "pandemic history", player=dev)) == [codes[1]]

    async def pick(menu):
        return last(await choose(eve, last(await there.slash(eve, "pandemic history")), menu, "1."))

    await press(eve, log := await pick("Log of"), "Show it anyway")
    assert "Turn 2 of 3" in words(last(await press(eve, log, "Later")))
    assert replay(room.file_of(await pick("Export"))).final.ending == "cards"
    await pick("Retry")
    assert ((await there.table()).deal.code, (await there.table()).people) == (codes[0], [eve.id])

    stats = await here.say(ana, "pandemic stats")
    assert f"1. <@{ana.id}> <@{ben.id}>: 2 of 2 won\n2. <@{cleo.id}> <@{dev.id}>: 1 of 1 won\n" in stats
    assert "0 wins in a row, at best 2" in stats


async def test_a_game_in_a_hidden_channel_is_read_only_by_who_can_see_it(room, here):
    ana, ben, cleo = room.people[:3]
    hidden = {cleo: discord.PermissionOverwrite(view_channel=False)}
    await Place(room, room.guild.create_text_channel("staff", overwrites=hidden)).win(ana, ben)
    listed = last(await here.slash(cleo, "pandemic history"))
    assert "cannot see" in words(last(await choose(cleo, listed, "Log of", "1.")))

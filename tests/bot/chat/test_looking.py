"""The commands that only show something, and the personal ones."""

from bot.host.options import HOUR
from bot.host.preferences import Preferences
from tests.bot.store.service_driver import sql
from tests.positions import player, position
from tests.simulated import choose, labels, last, options, press, words


async def test_an_onlooker_may_look_at_everything_in_private(room):
    await room.begin_at(position(cubes={"Lagos": 3}, infection_discard=["Lagos"], player_discard=["Airlift"]))
    onlooker, table = room.people[4], room.table_message()
    assert "Lagos" in await room.refused(room.slash(onlooker, "board", text=True))
    assert "⚡ Airlift" in await room.refused(room.slash(onlooker, "piles"))
    assert "your turn: 4 actions left" in await room.refused(room.slash(onlooker, "pandemic status"))
    assert "no seat" in await room.refused(room.slash(onlooker, "hand"))
    assert "no such region or city" in await room.refused(room.slash(onlooker, "board", zoom="narnia"))
    odds = last(await room.slash(onlooker, "odds"))
    assert "Epidemic" in words(odds)
    assert await room.complete(onlooker, "board", "zoom", "eur") == ["Europe · region"]
    region = last(await room.slash(onlooker, "board", zoom="europe"))
    city = last(await room.slash(onlooker, "board", zoom="lagos"))
    assert len({room.file_of(message) for message in (table, odds, region, city)}) == 4
    await choose(onlooker, city, "Zoom", "Europe")
    assert room.file_of(city) == room.file_of(region)


async def test_every_entry_of_the_more_menu_answers_in_private(room):
    await room.begin_at(position())
    said = [
        await room.refused(choose(room.people[0], room.table_message(), "More", entry))
        for entry in options(room.table_message(), "More")
    ]
    assert len(set(said)) == len(said) == 10
    assert not any("means nothing" in text for text in said)


async def test_a_hand_is_sorted_by_color_and_shows_progress_and_the_power(room):
    await room.begin_at(
        position(player("Scientist", hand=["Tokyo", "Paris", "Airlift", "Essen"]), player("Medic"))
    )
    hand = last(await room.slash(room.people[0], "hand"))
    assert "🔵 `2/4` Essen, Paris\n♦️ `1/4` Tokyo\n⚡ Airlift\n*" in words(hand)
    assert "Play Airlift" in labels(hand)


async def test_the_log_pages_by_turn(room):
    await room.begin_at(position(draws=["Essen", "Milan"]))
    ana, ben = room.people[:2]
    assert "Nothing has happened" in await room.say(ben, "log")
    await room.slash(ana, "move", city="paris")
    await room.slash(ana, "end")
    await room.slash(ben, "move", city="miami")
    page = last(await room.slash(ben, "log", turn=50))
    assert "__Turn 2 of 2__\nThe Researcher drove to Miami." in words(page)
    await press(ben, page, "◀ Earlier")
    assert "drew 🔵 Essen and 🔵 Milan" in words(page)


async def test_rules_and_help_need_no_game_and_work_in_dms(room):
    ana = room.people[0]
    (topic, *_) = await room.complete(ana, "rules", "topic", "outbrake")
    assert "utbreak" in topic
    assert last(await ana.user.slash("rules", topic=topic)).embeds[0].title == topic
    assert "No topic matches" in await room.say(ana, "rules", topic="xqzzyv")
    assert last(await room.slash(ana, "rules")).embeds[0].title == "Reference card"
    page = last(await room.slash(ana, "pandemic help"))
    for name in ana.available_commands(room.channel):
        if not name.startswith("event ") and name not in ("pandemic help", "pandemic join", "pandemic begin"):
            assert f"{name.removeprefix('pandemic ')}`" in words(page)
    await press(ana, page, "First-game guide")
    assert (page.embeds[0].title, labels(page)) == ("Your first game", ["Reference card"])


async def test_games_that_wait_for_a_person_come_first(room):
    ana, first = room.people[0], room.channel
    assert "in no game" in await room.say(ana, "games")
    await room.begin_at(position())
    await room.env.advance_time(60)
    room.channel = room.guild.create_text_channel("second")
    await room.slash(ana, "pandemic start")
    waiting, other = last(await ana.user.slash("games")).embeds[0].description.splitlines()
    assert waiting.endswith(f"/{room.guild.id}/{first.id} turn 1: **your turn**")
    assert other.endswith(f"/{room.channel.id} lobby")


async def test_a_repaired_game_is_listed_and_reminded_again_after_a_restart(room, errors):
    ana, path = room.people[0], room.settings.database
    await room.begin_at(position())
    await room.slash(ana, "pandemic configure", reminder="1h")
    ((good,),) = sql(path, "SELECT snapshot FROM games")
    sql(path, "UPDATE games SET snapshot = '{'")
    assert "damaged" in await room.say(ana, "hand")
    errors.clear()
    sql(path, "UPDATE games SET snapshot = ?", good)
    assert "in no game" in await room.say(ana, "games")

    await room.restart()
    assert "your turn" in await room.say(ana, "games")
    latest = room.public()[-1]
    await room.env.advance_time(HOUR + 60)
    assert room.pings_after(latest) == [[0]]


async def test_preferences_are_typed_or_tapped(room):
    ana = room.people[0]
    assert await room.complete(ana, "preferences", "time_zone", "berl") == ["Europe/Berlin · Berlin"]
    assert "no such time zone" in await room.say(ana, "preferences", time_zone="mars", dm_turns=True)
    page = last(
        await room.slash(ana, "preferences", time_zone="utc+2", quiet_hours="10pm-7am", prompts="every")
    )
    assert "22:00–07:00, time zone `UTC+2`" in words(page)
    for label in ("Allow moving my pawn", "Allow sharing cards", "Ask before sharing", "Follow the table"):
        await press(ana, page, label)
    expected = Preferences(move_my_pawn=True, time_zone="Etc/GMT-2", quiet=(22 * 60, 7 * 60))
    assert await room.service.people.preferences([ana.id]) == {ana.id: expected}


async def test_a_turn_ping_can_come_by_dm_with_what_has_happened(room):
    await room.begin_at(position())
    ana, ben = room.people[:2]
    await room.slash(ben, "preferences", dm_turns=True)
    await room.slash(ana, "move", city="paris")
    await room.slash(ana, "end")
    (message,) = room.dms(ben)
    assert "your turn as the Researcher" in message.content
    assert "Paris" in words(message)
    assert labels(message) == ["Open the table"]


async def test_forget_me_asks_once_and_then_removes_the_person(room):
    await room.begin_at(position())
    ana = room.people[0]
    await room.slash(ana, "preferences", dm_turns=True)
    await room.slash(ana, "move", city="miami")
    question = last(await room.slash(ana, "pandemic forget-me"))
    assert ana.id in (await room.table()).people
    await press(ana, question, "Forget me")
    table = await room.table()
    assert str(ana.id) not in repr([table, await room.service.games.log(table)]) + words(room.table_message())
    assert await room.service.people.preferences([ana.id]) == {ana.id: Preferences()}

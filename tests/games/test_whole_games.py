"""Whole games, from `/pandemic start` to the end, by commands and controls alone."""

from io import BytesIO

from PIL import Image

from engine import moves
from engine.pieces import Role
from engine.record import replay, write_position
from tests.games.recorded_players import SEEDS, Tappers, Typists, recorded
from tests.simulated import choose, labels, last, press, words


def test_the_typed_games_use_every_role_event_and_action():
    games = [replay(recorded(name)) for name in SEEDS if name != "three-players-win"]
    assert {role for game in games for role in game.start.roles} == set(Role)
    made = {type(move) for game in games for move, _, _ in game.steps}
    assert made >= {*moves.EventMove.__args__, *moves.Action.__args__}


async def test_four_players_win_by_commands(room):
    team, (ana, *others) = Typists(room, "four-players-win"), room.people[:4]
    await room.slash(ana, "pandemic start")
    for person in others:
        await room.slash(person, "pandemic join")
    await room.slash(ana, "pandemic begin")
    assert "only after the end" in await room.refused(room.slash(ana, "pandemic export"))

    table = await team.play()

    assert table.state.ending == "won"
    *_, closing, film = room.public()
    assert "The team wins" in closing.content
    assert room.pinged(closing) == [seat for seat in range(4) if seat != table.state.active]
    assert Image.open(BytesIO(room.file_of(closing))).format == "PNG"
    assert Image.open(BytesIO(room.file_of(film))).n_frames == table.turn + 1
    assert len(room.file_of(film)) < 10 * 2**20
    assert [message.id for message in room.public() if "Rematch" in labels(message)] == [closing.id]
    assert not any("End turn" in labels(message) for message in room.public())

    record = replay(room.file_of(last(await room.slash(ana, "pandemic export"))))
    assert [move for move, _, _ in record.steps] == team.moves
    assert write_position(record.final) == write_position(table.state)

    stats = last(await room.slash(ana, "pandemic stats")).embeds[0]
    assert [field.name for field in stats.fields] == ["This server", "The player"]
    assert stats.fields[1].value == f"Introductory: 1 of 1 won\n\n{table.state.roles[0]}: 1 of 1 won"
    assert "No finished game here yet" in await room.say(ana, "pandemic stats", player=room.people[4])

    await room.slash(others[0], "pandemic rematch", same_roles=True)
    for other in (*others[1:], ana):
        await room.slash(other, "pandemic join")
    await room.slash(ana, "pandemic begin")
    again = await room.table()
    assert (again.turn, again.people, again.state.roles) == (1, table.people, table.state.roles)
    assert again.state.hands != table.start.hands


async def test_three_players_lose_with_private_hands(room):
    team, ana = Typists(room, "three-players-lose"), room.people[0]
    await room.begin(3, difficulty="heroic", hands="private")

    table = await team.play()

    assert table.state.ending == "outbreaks"
    closing = room.table_message()
    assert "The game is lost: that was the eighth outbreak" in closing.content
    assert "Outbreak 8 of 8" in words(closing)
    assert room.file_of(last(await room.slash(ana, "pandemic export"))) == recorded("three-players-lose")
    assert "Heroic: 0 of 1 won" in await room.say(ana, "pandemic stats")
    assert "game is over" in await room.refused(room.slash(ana, "end"))
    assert f"Turn {table.turn} of {table.turn}" in words(last(await press(ana, closing, "Log")))
    for command in ("hand", "odds", "piles", "pandemic status"):
        assert "waiting" not in await room.say(ana, command)


async def test_three_players_win_by_tapping_from_join_to_rematch(room):
    team, (ana, ben, cleo) = Tappers(room, "three-players-win"), room.people[:3]
    await room.slash(ana, "pandemic start", difficulty="standard", hands="open")
    await press(ben, room.table_message(), "Join")
    await press(cleo, room.table_message(), "Join")
    await choose(ben, room.table_message(), "Change a setting", "Introductory")
    await press(cleo, room.table_message(), "Begin")

    table = await team.play()

    assert table.state.ending == "won"
    assert await team.made() == team.moves
    *stories, _, _ = room.public()[1:]
    assert len(stories) <= 1.1 * table.turn
    assert [story.content.split(" ·")[0] for story in stories] == [
        f"**Turn {n}" for n in range(1, table.turn)
    ]
    assert all(story.attachments and not story.components and "?" not in story.content for story in stories)
    assert "Only its players" in await room.refused(press(room.people[4], room.table_message(), "Rematch"))
    closing = room.table_message()
    await press(ben, closing, "Rematch")
    lobby = await room.table()
    assert (lobby.people, lobby.invited, lobby.options) == ([ben.id], [ana.id, cleo.id], table.options)
    assert room.pinged(room.table_message()) == [0, 2]
    assert "already has a game" in await room.refused(press(cleo, closing, "Rematch"))

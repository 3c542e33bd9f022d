"""Teams that open, play and end short games, each in a channel of the `game` fixture."""

import re

from bot.features.deals.challenges import open_challenge
from bot.features.deals.playing import start_deal
from bot.features.directory.tables import join_or_list
from bot.features.lobby.lobby import start_lobby
from bot.features.positions.files import start_from_file
from bot.features.turn.actions import cure
from bot.host.requests import Begin, EndTurn
from bot.ui.control_ids import ControlId
from bot.ui.front_end import Upload
from tests.bot.features.table import ANA, BEN, ONLOOKER

MODERATOR = ONLOOKER + 1


def start(game, user, deal=None, **chosen):
    if deal:
        return game.run(user, start_deal, deal, chosen, False)
    return game.run(user, start_lobby, chosen, False)


def start_from(game, data, user=ANA, turn=None, **chosen):
    async def read():
        return data

    return game.run(user, start_from_file, Upload(len(data), read), turn, chosen, False)


def challenge(game, title=None, closes=None):
    game.server.moderators.add(MODERATOR)
    return game.run(MODERATOR, open_challenge, title, closes, None, None)


def send(game, user, press, table=0):
    return game.send(user, ControlId(table, 0, press).write(0))


async def lobby(game, first, *others, **given):
    await start(game, first, **given)
    for other in others:
        await game.run(other, join_or_list)
    return await game.table_page()


async def begin(game, first, *others, **given):
    await lobby(game, first, *others, **given)
    await game.run(first, Begin())


async def end_turns(game, *users):
    for user in users:
        await game.press(user, await game.run(user, EndTurn()), "End turn anyway")


async def win(game, first=ANA, second=BEN, **given):
    await begin(game, first, second, **given)
    await game.run(first, cure)
    return await game.table()


async def lose(game, first=ANA, second=BEN, **given):
    await begin(game, first, second, **given)
    await end_turns(game, first, second, first)
    return await game.table()


async def table_text(game):
    """Of the lobby, the table or the result, without its embed."""
    return (await game.table_page()).text


async def acting(game):
    return [seat.acting for seat in (await game.table()).players]


def ranked(text):
    """Each line of the standings as its place and its people."""
    lines = re.findall(r"^\*\*(\d+)\w\w\*\* (.*)", text, re.MULTILINE)
    return [(int(place), [int(user) for user in re.findall(r"<@(\d+)>", rest)]) for place, rest in lines]

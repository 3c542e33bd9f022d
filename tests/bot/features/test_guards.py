"""Forged and foreign controls change and reveal nothing."""

from random import Random

import pytest

from bot.host import requests
from bot.ui.control_ids import ControlId, UnknownControl, pack, unpack
from bot.ui.controls import CONTROLS
from bot.ui.page import Page
from engine import moves
from engine.legal import legal_moves
from tests.bot.features.table import (
    ANA,
    BEN,
    GAME,
    ONLOOKER,
    USERS,
    as_sent,
    control_id,
    id_of,
    is_readable,
    opened,
)
from tests.positions import c, player, position

EVENTS = ["Airlift", "Forecast", "Government Grant", "One Quiet Night", "Resilient Population"]
HAND = ["Atlanta", "Chicago", "Essen", "London", "Madrid", "Milan", "Lima"]
PARTING = ("leave", "quit", "abandon", "forget", "rematch", "retry")
"""They would end the game under test, and have tests of their own."""


def lively(**rest):
    players = player("Dispatcher", hand=HAND), player("Researcher", hand=[*EVENTS, "Cairo"]), player("Medic")
    return position(*players, cubes={"Atlanta": 2}, infection_discard=["Lagos"], **rest)


async def test_a_game_answers_nobody_else_in_another_place(game):
    await game.begin_at(lively(open_hands=False))
    more, hand, end = [id_of(await game.table_page(), label) for label in ("More", "My hand", "End turn")]
    for person, channel in ((ONLOOKER, game.elsewhere()), (ANA, game.elsewhere(guild=2))):
        for name, values in ((more, ["3"]), (hand, ()), (end, ())):
            assert "not yours" in await game.refused(channel.send(person, name, values))


async def test_forged_ids_and_values_are_refused(game):
    await game.begin_at(lively(open_hands=False))
    table = await game.table()

    def forged(verb, *arguments):
        return control_id(table.id, table.decision, verb, arguments)

    for person, name, values, reason in [
        (ANA, "somebody-else's-button", (), "means nothing"),
        (ANA, forged("cheat"), (), "means nothing"),
        (ANA, forged("go", 3), (), "means nothing"),
        (ANA, forged("prefer", 1, 2), (), "means nothing"),
        (ANA, forged("more"), ["<@1>"], "means nothing"),
        (ANA, control_id(table.id + 1, 1, "hand"), (), "not yours"),
        (ANA, forged("do", *pack([moves.Drive(0, c("Tokyo"))])), (), "not connected"),
        (ANA, forged("do", *pack([moves.OneQuietNight(1)])), (), "belongs to another player"),
        (ANA, forged("do", *pack([moves.OneQuietNight(2)])), (), "belongs to another player"),
        (ANA, forged("tell", c("Cairo")), (), "You do not hold Cairo"),
        (BEN, forged("do", *pack([moves.Treat(0)])), (), "Dispatcher's turn"),
        (ONLOOKER, forged("hand"), (), "no seat"),
        (ONLOOKER, forged("arrange"), (), "no seat"),
    ]:
        assert reason in await game.refused(game.send(person, name, values))


def test_any_text_is_a_control_id_or_is_refused():
    rng, read = Random(0), 0
    for _ in range(10_000):
        letters = list("pb:7fffffffffffffff:12:do:0a_Z:3")
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(letters))
            letters[at : at + rng.randint(0, 1)] = rng.choice("09afzZ_: \n\0é٣-") * rng.choice([0, 1, 1, 200])
        try:
            control = ControlId.read("".join(letters), rng.choices(["", "5", "_"], k=2))
            assert 0 <= control.game < 2**63
            assert ControlId.read(control.write(0)) == control
            read += 1
            unpack(control.press.arguments)
        except UnknownControl:
            continue
    assert 100 < read < 9000


def test_every_legal_move_survives_a_control_id():
    sequence = tuple(move for move in legal_moves(lively()) if not isinstance(move, moves.Draw))
    assert len({type(move) for move in sequence}) >= 10
    for move in sequence:
        assert unpack(ControlId.read(control_id(1, 1, "do", pack([move]))).press.arguments) == (move,)


def arguments_for(rng, name):
    anything = [None, *range(62)]
    if name in ("do", "suggest"):
        return (
            rng.randrange(20),
            *(rng.choice([*range(4), rng.choice(anything)]) for _ in range(rng.randrange(4))),
        )
    for _ in range(50):
        arguments = tuple(rng.choice(rng.choice([range(4), anything])) for _ in range(rng.randrange(4)))
        if is_readable(name, arguments) or rng.random() < 0.01:
            break
    return arguments


@pytest.mark.parametrize("open_hands", [True, False])
@pytest.mark.parametrize("stage", ["turn", "window", "over"])
async def test_any_verb_with_any_arguments_is_answered_or_refused(tmp_path, errors, stage, open_hands):
    rng = Random(f"{stage} {open_hands}")
    names = [*(name for name in CONTROLS if name not in PARTING), *["do"] * 25, *["suggest"] * 5]
    async with opened(tmp_path / "games.db", settles=False) as game:
        await game.begin_at(
            lively(open_hands=open_hands, deck_size=0 if stage == "over" else None), hints=False
        )
        if stage != "turn":
            await game.submit(USERS[0], requests.EndTurn(confirmed=True))
        table = await game.table()
        assert (table.status == "finished") == (stage == "over")
        for _ in range(400):
            name, user = rng.choice(names), rng.choice([*USERS[:2] * 2, USERS[2], ONLOOKER])
            number = table.consent.number if name == "answer" and table.consent else table.decision
            reply = (await game.send(user, control_id(GAME, number, name, arguments_for(rng, name)))).reply
            before, table = table, await game.table()
            if reply.kind == "refusal" or user == ONLOOKER:
                assert table == before
            if isinstance(reply.page, Page):
                await as_sent(reply.page)
            if table != before:
                await as_sent((await game.pages(ONLOOKER))[0])

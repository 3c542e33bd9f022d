"""Forged and foreign controls change and reveal nothing."""

from random import Random

import pytest

from bot.host import requests
from bot.ui.control_ids import ControlId, UnknownControl, pack, unpack
from bot.ui.controls import CONTROLS
from bot.ui.page import Page
from engine import moves
from engine.legal import legal_moves
from tests.bot.chat.direct import GAME, ONLOOKER, USERS, as_sent, control_id, direct, is_readable
from tests.positions import c, player, position
from tests.simulated import id_of

EVENTS = ["Airlift", "Forecast", "Government Grant", "One Quiet Night", "Resilient Population"]
HAND = ["Atlanta", "Chicago", "Essen", "London", "Madrid", "Milan", "Lima"]
PARTING = ("leave", "quit", "abandon", "forget", "rematch")
"""They would end the game under test, and have tests of their own."""


def lively(**rest):
    players = player("Dispatcher", hand=HAND), player("Researcher", hand=[*EVENTS, "Cairo"]), player("Medic")
    return position(*players, cubes={"Atlanta": 2}, infection_discard=["Lagos"], **rest)


async def test_a_game_answers_nobody_else_in_another_place(room):
    await room.begin_at(lively(open_hands=False))
    ana, *_, stranger = room.people
    elsewhere, other_server = room.guild.create_text_channel("elsewhere"), room.env.create_guild("Other")
    abroad = other_server.add_member(ana.user), other_server.create_text_channel("abroad")
    more, hand, end = (id_of(room.table_message(), label) for label in ("More", "My hand", "End turn"))
    for person, channel in ((stranger, elsewhere), abroad):
        for name, values in ((more, ["3"]), (hand, None), (end, None)):
            assert "not yours" in await room.refused(room.send_control(person, name, values, channel))


async def test_forged_ids_and_values_are_refused(room):
    await room.begin_at(lively(open_hands=False))
    table, (ana, ben, *_, stranger) = await room.table(), room.people

    def forged(verb, *arguments):
        return control_id(table.id, table.decision, verb, arguments)

    for person, name, values, reason in [
        (ana, "somebody-else's-button", None, "means nothing"),
        (ana, forged("cheat"), None, "means nothing"),
        (ana, forged("go", 3), None, "means nothing"),
        (ana, forged("prefer", 1, 2), None, "means nothing"),
        (ana, forged("more"), ["<@1>"], "means nothing"),
        (ana, control_id(table.id + 1, 1, "hand"), None, "not yours"),
        (ana, forged("do", *pack([moves.Drive(0, c("Tokyo"))])), None, "not connected"),
        (ana, forged("do", *pack([moves.OneQuietNight(1)])), None, "belongs to another player"),
        (ana, forged("do", *pack([moves.OneQuietNight(2)])), None, "belongs to another player"),
        (ana, forged("tell", c("Cairo")), None, "You do not hold Cairo"),
        (ben, forged("do", *pack([moves.Treat(0)])), None, "Dispatcher's turn"),
        (stranger, forged("hand"), None, "no seat"),
        (stranger, forged("arrange"), None, "no seat"),
    ]:
        assert reason in await room.refused(room.send_control(person, name, values))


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
    async with direct(tmp_path / "games.db") as game:
        await game.begin(lively(open_hands=open_hands, deck_size=0 if stage == "over" else None))
        if stage != "turn":
            await game.submit(USERS[0], requests.EndTurn(confirmed=True))
        table = await game.table()
        assert (table.status == "finished") == (stage == "over")
        for _ in range(400):
            name, user = rng.choice(names), rng.choice([*USERS[:2] * 2, USERS[2], ONLOOKER])
            number = table.consent.number if name == "answer" and table.consent else table.decision
            reply = await game.press(user, control_id(GAME, number, name, arguments_for(rng, name)))
            before, table = table, await game.table()
            if reply.kind == "refusal" or user == ONLOOKER:
                assert table == before
            if isinstance(reply.page, Page):
                await as_sent(reply.page)
            if table != before:
                await as_sent((await game.pages(ONLOOKER))[0])

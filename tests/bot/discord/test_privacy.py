"""Private hands. Two games that differ only in hidden cards must look the same to everyone else."""

from hashlib import sha256

import pytest

from bot.host import requests
from bot.ui.controls import CONTROLS
from bot.ui.page import Page
from engine.pieces import EVENTS
from tests.bot.features.table import GAME, ONLOOKER, USERS, as_sent, control_id, is_readable, opened
from tests.positions import c, player, position
from tests.simulated import answers, choose, labels, last, options, press, simulated, words

TOP = ["Sydney", "Lagos", "Khartoum", "Santiago", "Manila", "Jakarta"]
BLUES = ["Atlanta", "Chicago", "Essen", "London", "Milan"]
MIXED = ["Lima", "Delhi", "Seoul", "Bogotá", "Tehran"]


def twin(researcher, scientist, draws, **rest):
    """The Medic, whose cards are the same in every twin, watches the other two."""
    seats = (
        player("Researcher", hand=researcher),
        player("Scientist", hand=scientist),
        player("Medic", hand=["Cairo"]),
    )
    return position(*seats, draws=draws, infections=TOP, cubes={"Atlanta": 1}, open_hands=False, **rest)


def seen(room, message):
    """All that a message gives away. Its id is left out, since that counts other people's messages too."""
    files = [(each.description, sha256(room.file_of(message)).digest()) for each in message.attachments]
    return words(message), message.components, files, room.pinged(message)


async def watch(folder, state, holder, closed_dms):
    """Everything that the Medic and an onlooker receive during the Researcher's turn."""
    folder.mkdir()
    received = []
    async with simulated(folder) as room:
        ana, _, cleo, _, onlooker = room.people

        def glance():
            received.append([seen(room, message) for message in (*room.public(), *room.dms(cleo))])

        async def pry():
            glance()
            for person, name, given in [
                (onlooker, "pandemic status", {}),
                (onlooker, "log", {}),
                (onlooker, "board", {"text": True}),
                (cleo, "hand", {}),
                (cleo, "odds", {}),
                (cleo, "pass", {}),
                (cleo, "pandemic replace", {"seat": "scientist"}),
                (cleo, "plan", {"steps": "take chicago from researcher", "turn": "mine"}),
            ]:
                received.append(
                    [seen(room, each) for each in answers(await room.slash(person, name, **given))]
                )
            for name, option in (
                ("share", "card"),
                ("discard", "card"),
                ("move", "city"),
                ("event airlift", "city"),
            ):
                received.append(await room.complete(cleo, name, option))

        if closed_dms:
            room.close_dms()
        await room.begin_at(state)
        glance()
        preview = await room.slash(cleo, "plan", steps="fly to lima, build", turn="this")
        received.append(seen(room, last(preview)))
        await room.slash(ana, "treat")
        await press(ana, last(await room.slash(ana, "end")), "End turn anyway")
        await pry()
        while (await room.table()).turn == 1:
            await room.slash(room.people[holder], "pass")
            glance()
        return received


@pytest.mark.parametrize("closed_dms", [False, True])
async def test_twin_games_look_the_same_to_a_teammate_and_an_onlooker(
    tmp_path, errors, unhurried, closed_dms
):
    one = twin(BLUES, ["Airlift", "Tokyo"], ["Osaka", "Paris"])
    other = twin(MIXED, ["One Quiet Night", "Moscow"], ["Madrid", "Riyadh"])
    received = await watch(tmp_path / "one", one, 1, closed_dms)
    assert received == await watch(tmp_path / "other", other, 1, closed_dms)
    assert "Waiting for Event decisions" in str(received)
    assert ("Everyone, press" in str(received)) == closed_dms


async def try_every_control(file, state, user, setup):
    """What each verb answers, with every argument that names a seat or a telling card."""
    telling = [0, 1, 2, *map(c, ["Atlanta", "Chicago", "Lima", "Tokyo"]), *EVENTS]
    tries = [(), *((a,) for a in telling), *((seat, a) for seat in range(2) for a in telling[3:])]
    received = []
    async with opened(file, settles=False) as game:
        await game.begin_at(state, hints=False)
        for seat, request in setup:
            await game.submit(USERS[seat], request)
        for name in CONTROLS:
            if name in ("leave", "forget", "end", "pass", "order", "prefer", "goal", "more", "odds"):
                continue  # These move the game on, or are seen in the test above.
            for arguments in tries:
                if is_readable(name, arguments):
                    table = await game.table()
                    kind, page, *_ = (
                        await game.send(user, control_id(GAME, table.decision, name, arguments))
                    ).reply
                    received.append((kind, await as_sent(page) if isinstance(page, Page) else str(page)))
            received += [await as_sent(page) for page in await game.pages(user)]
    return received


@pytest.mark.parametrize("user", [USERS[2], ONLOOKER], ids=["teammate", "onlooker"])
@pytest.mark.parametrize("stage", ["own turn", "window"])
async def test_no_control_tells_twins_apart(tmp_path, user, stage):
    """In the window, even who holds the Event differs."""
    rest = {"active": 3, "draws": ["Osaka", "Paris"]}
    one, other = (
        twin(BLUES, ["Airlift", "Tokyo"], **rest),
        twin([*MIXED[1:], "Forecast"], ["Lima", "Moscow"], **rest),
    )
    setup = [(2, requests.EndTurn(confirmed=True))] if stage == "window" else []
    received = await try_every_control(tmp_path / "one.db", one, user, setup)
    assert received == await try_every_control(tmp_path / "other.db", other, user, setup)
    assert len(received) > 100


async def test_a_hand_comes_in_one_dm_that_keeps_itself_up_to_date(room):
    await room.begin_at(twin(MIXED, ["Tokyo"], ["Osaka", "Paris"]))
    ana = room.people[0]
    await room.slash(ana, "move", city="lima", by="direct")
    await press(ana, last(await room.slash(ana, "end")), "End turn anyway")
    (hand,) = room.dms(ana)
    assert ("Osaka" in words(hand), "Lima" in words(hand), hand.flags.silent) == (True, False, True)
    assert "Osaka" in words(last(await press(ana.user, hand, "My hand")))
    assert "drew two cards" in room.story()
    assert "🔒 6 cards" in await room.say(room.people[1], "hand")


async def test_a_holder_may_tell_the_table_some_cards_or_all(room):
    await room.begin_at(twin(MIXED, ["Tokyo"], []))
    ana = room.people[0]

    async def telling():
        return last(await press(ana, last(await room.slash(ana, "hand")), "Tell the table"))

    await choose(ana, await telling(), "Choose the cards", "Delhi", "Seoul")
    assert [city for city in MIXED if city in words(room.table_message())] == ["Delhi", "Seoul"]
    await press(ana, await telling(), "Tell all")
    assert all(city in words(room.table_message()) for city in MIXED)
    assert "already knows" in (await telling()).content


async def test_a_hidden_card_is_asked_for_unchecked_and_only_its_holder_answers(room):
    await room.begin_at(twin(MIXED, ["Tokyo"], [], active=3))
    ana, _, cleo = room.people[:3]
    await room.slash(ana, "preferences", share_cards=True)
    wishes = last(
        await press(cleo, last(await press(cleo, room.table_message(), "Share")), "Ask the Researcher")
    )
    assert len(options(wishes, "♦️ red")) == 12
    await choose(cleo, wishes, "♦️ red", "Tokyo")
    await press(cleo, wishes, "Send the request")
    assert "nobody is told why" in await room.refused(press(ana, room.table_message(), "Yes"))
    await press(ana, room.table_message(), "No")
    assert "asking the Researcher first" in await room.say(cleo, "share", card="seoul")
    await press(ana, room.table_message(), "Yes")
    assert "Seoul" in words(room.dms(cleo)[0])
    assert "Undo" not in labels(room.table_message())


async def test_only_the_forecaster_sees_the_cards(room):
    await room.begin_at(twin(MIXED, ["Forecast"], []))
    ana, ben = room.people[:2]
    prompt = last(await room.slash(ben, "event forecast"))
    assert len(room.dms(ben)) == 1  # The hand. They are asked where they tapped, and nowhere else.
    assert all(city in prompt.content for city in TOP)
    await press(ben, last(await press(ben, prompt, "1. ♦️ Manila")), "Put back")
    assert "1. Manila" in await room.say(ben, "piles")
    heard = [await room.say(ana, "piles"), await room.say(ana, "log"), *map(words, room.public())]
    assert not any(city in text for city in TOP for text in heard)


async def test_a_request_for_consent_names_no_card_that_the_plan_would_spend(room):
    dispatcher = player("Dispatcher", hand=["Atlanta", "Tokyo", "Lima"])
    await room.begin_at(position(dispatcher, player("Medic"), open_hands=False))
    steps = "charter medic to paris, direct to tokyo"
    await press(room.people[0], last(await room.slash(room.people[0], "plan", steps=steps)), "Commit")

    assert ") move you to Paris?" in room.public()[-1].content
    said = "\n".join(words(message) for message in room.public()[-2:])
    assert "Tokyo" not in said
    assert "spends" not in said

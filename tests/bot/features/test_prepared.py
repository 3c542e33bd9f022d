"""Preparing a turn through its pages. Ben is the Researcher in Paris, and is up after Ana."""

import pytest

from bot.features.plans.plans import try_plan
from bot.features.prepared.summary import intention_lines, prepared_buttons, prepared_lines
from bot.features.prompts.questions import dm_prompt
from bot.features.table.seat import show_hand
from bot.host import requests
from bot.ui.page import Page, in_rows
from engine import moves
from tests.bot.features.table import ANA, BEN, CLEO, as_sent, labels, opened, shown, words
from tests.positions import c, player, position

WALK = "milan, istanbul, cairo, khartoum"
QUIET = ["Lima", "Santiago", "Bogotá", "Miami"]


def start(first=(), second=(), **more):
    players = player("Scientist", hand=first), player("Researcher", "Paris", second), player("Medic", "Tokyo")
    return position(*players, **{"infections": QUIET} | more)


async def own(game, user):
    """The prepared turn's part of the seat page."""
    table, seat = await game.table(), await game.run(user, show_hand)
    part = await shown(
        Page("\n".join(prepared_lines(table, user)), in_rows(prepared_buttons(table, user)), table)
    )
    assert words(part) in words(seat) and set(labels(part)) <= set(labels(seat))
    return part


async def typed(game, label, steps=WALK, user=BEN):
    return await game.press(user, await game.run(user, try_plan, steps, "mine"), label)


async def test_a_turn_is_tapped_out_while_another_plays_and_is_then_one_tap(game):
    await game.begin_at(start(cubes={"Cairo": 1}))
    assert labels(await own(game, ANA)) == []
    page = await game.press(BEN, await own(game, BEN), "Prepare my turn")
    page = await game.choose(BEN, page, "Go to", "Cairo")
    await game.submit(ANA, requests.Play((moves.Drive(0, c("Chicago")),)))
    page = await game.press(BEN, page, "Treat")
    assert "Play it for me" not in labels(page)  # An action is left.
    page = await game.press(BEN, page, "To ⭐ Khartoum")
    assert not (await game.press(BEN, page, "Keep it")).public
    await game.end_turn(ANA)
    await game.press(BEN, await own(game, BEN), "Play my prepared turn")
    state = await game.state()
    assert (state.active, state.pawns[1], state.count(c("Cairo"), 2)) == (2, c("Khartoum"), 0)
    assert labels(await own(game, BEN)) == ["Prepare my turn"]


async def test_the_one_tap_still_warns_and_an_undo_brings_the_turn_back(game):
    await game.begin_at(start())
    await typed(game, "Keep it", "milan, istanbul")
    await game.end_turn(ANA)
    warning = await game.press(BEN, await own(game, BEN), "Play my prepared turn")
    assert "Unused actions" in words(warning)
    await game.press(BEN, warning, "Only the steps")
    assert labels(await own(game, BEN)) == []
    await game.submit(BEN, requests.Undo())
    assert labels(await own(game, BEN)) == ["Play my prepared turn", "Change it"]


async def test_a_turn_that_means_something_else_now_can_only_be_changed(game):
    await game.begin_at(start(["Airlift"], cubes={"Paris": 1, "Essen": 1}), consent="standing")
    await typed(game, "Show the table", "treat, milan")
    await game.submit(ANA, requests.Play((moves.Airlift(0, 1, c("Essen")),)))
    assert intention_lines(await game.table()) == []
    await game.end_turn(ANA)
    page = await own(game, BEN)
    assert "no longer do the same" in words(page)
    assert labels(page) == ["Change it"]
    assert "in Essen" in words(await game.press(BEN, page, "Change it"))


async def test_an_order_outlives_a_restart(tmp_path, errors):
    async with opened(tmp_path / "games.db") as game:
        await game.begin_at(start())
        await typed(game, "Play it for me")
    async with opened(tmp_path / "games.db") as game:
        game.time.now += 1
        await game.end_turn(ANA)
        assert (await game.state()).active == 2
        assert "as prepared" in words(await game.run(CLEO, show_hand))


async def test_why_it_was_not_played_is_said_to_its_player_alone(game):
    await game.begin_at(start(cubes={"Lima": 3}))
    await typed(game, "Play it for me")
    await game.end_turn(ANA)
    page = await own(game, BEN)
    assert "was not played: there was an outbreak" in words(page)
    assert "Play my prepared turn" in labels(page)
    assert words(await own(game, ANA)) == ""
    assert "was not played: there was an outbreak" in dm_prompt(await game.context(BEN).scene(), BEN).text


async def test_nobody_orders_a_turn_on_a_board_that_they_have_not_seen(game):
    await game.begin_at(start(["Cairo"]))
    page = await game.run(BEN, try_plan, WALK, "mine")
    await game.submit(ANA, requests.Play((moves.DirectFlight(0, c("Cairo")),)))
    page = await game.press(BEN, page, "Play it for me")
    assert "Look again" in words(page)
    assert (await game.table()).players[1].prepared is None
    await game.press(BEN, page, "Play it for me")
    assert "will be played for you" in words(await own(game, BEN))


async def test_showing_warns_of_the_cards_that_it_reveals_and_reveals_no_other(game):
    await game.begin_at(start(second=["Seoul", "Lagos"], open_hands=False))
    page = await game.run(BEN, try_plan, "fly to seoul", "mine")
    assert "reveals Seoul" in words(page)
    change = (await game.press(BEN, page, "Show the table")).reply.change
    assert [notice.kind for notice in change.notices] == ["refresh"]
    assert change.table.view().hands[1] == 1 << c("Seoul")
    assert "The Researcher means to fly to Seoul" in intention_lines(change.table)[0]
    page = await game.press(BEN, await own(game, BEN), "Change my prepared turn")
    change = (await game.press(BEN, page, "Erase")).reply.change
    assert (intention_lines(change.table), [notice.kind for notice in change.notices]) == ([], ["refresh"])


async def test_one_person_prepares_each_of_their_seats(game):
    await game.begin_at(start(), users=(ANA, BEN, BEN))
    await typed(game, "Play it for me")
    page = await game.press(BEN, await own(game, BEN), "Change my prepared turn")
    page = await game.press(BEN, page, "The Medic's turn")
    await game.press(BEN, await game.choose(BEN, page, "Go to", "Osaka"), "Keep it")
    await game.end_turn(ANA)
    page = await own(game, BEN)
    assert "Medic: Your turn is prepared" in words(page)
    assert (await game.state()).active == 2


@pytest.mark.parametrize("label", ["Keep it", "Play it for me"])
async def test_twin_games_look_the_same_to_everybody_else(tmp_path, errors, label):
    async def received(name, prepares):
        async with opened(tmp_path / name) as game:
            await game.begin_at(start(second=["Seoul"], cubes={"Lima": 3}, open_hands=False))
            owed, seen = [], []
            game.service.listeners.append(
                lambda change: owed.extend((n.kind, n.to, n.ping) for n in change.notices)
            )
            await game.wait(60)
            if prepares:
                await typed(game, label, "fly to seoul, tokyo, osaka, taipei")
            for _ in range(2):
                pages = [*await game.pages(ANA), *await game.pages(CLEO)]
                seen.append([await as_sent(page) for page in pages])
                seen.append(await game.service.games.next_deadline())
                await game.end_turn([ANA, BEN][(await game.state()).active])
            return owed, seen

    assert await received("with.db", True) == await received("without.db", False)

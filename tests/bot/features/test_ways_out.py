"""What is offered where it is needed: a replacement, the guided game, a second thought before Undo."""

import pytest

from bot.features.directory.my_games import my_games
from bot.features.help.help import show_help
from bot.features.lobby.lobby import start_lobby
from bot.host import requests as r
from bot.host.options import DAY, HOUR
from bot.host.preferences import Preferences
from engine import moves
from tests.bot.features.scenes import before_the_plan, dispatching, holding, where
from tests.bot.features.table import ANA, BEN, CLEO, ONLOOKER, START, as_sent, labels, opened, words
from tests.bot.host.table_driver import drive
from tests.positions import player, position


@pytest.mark.parametrize("options", [{}, {"reminder": 0}, {"pace": "live"}])
async def test_after_three_days_the_table_offers_to_replace_its_player(game, options):
    await game.begin_at(before_the_plan(), **options)
    await game.wait(3 * DAY - 60)
    assert "Replace…" not in labels(await game.table_page())
    await game.wait(120)

    assert "no seat" in await game.refused(game.tap(ONLOOKER, "Replace…"))
    assert "stays yours" in await game.refused(game.tap(ANA, "Replace…"))
    await game.press(BEN, await game.tap(BEN, "Replace…"), "I play the Medic")

    page = await game.table_page()
    assert f"<@{BEN}> now plays the Medic" in page.text
    assert "Replace…" not in labels(page)


async def test_the_reminder_says_when_and_a_move_ends_the_offer(game):
    await game.begin_at(before_the_plan())
    await game.wait(DAY + 60)
    assert f"give the seat away <t:{int(START + 3 * DAY)}:R>" in (await game.table_page()).text
    await game.wait(2 * DAY)
    question = await game.tap(BEN, "Replace…")

    await game.submit(ANA, r.Play((drive("Chicago"),)))

    assert "Replace…" not in labels(await game.table_page())
    await game.press(BEN, question, "Computer plays")
    assert not (await game.table()).computers


async def test_a_pause_does_not_count_toward_the_three_days(game):
    await game.begin_at(before_the_plan())
    await game.submit(BEN, r.Pause())
    await game.wait(4 * DAY)
    await game.submit(BEN, r.Resume(game.channel))
    await game.wait(2 * DAY)
    assert "Replace…" not in labels(await game.table_page())
    await game.wait(DAY + 60)
    assert "Replace…" in labels(await game.table_page())


async def test_at_a_private_window_neither_the_offer_nor_its_time_shows_who_holds_an_event(tmp_path):
    seen = []
    for holder, hands in ((BEN, (["Airlift"], ["Lima"])), (CLEO, (["Lima"], ["Airlift"]))):
        async with opened(tmp_path / f"{holder}.db") as game:
            await game.service.people.set_preferences(BEN, Preferences(quiet=(4 * 60, 14 * 60)))
            seats = player("Medic"), player("Scientist", hand=hands[0]), player("Researcher", hand=hands[1])
            await game.begin_at(position(*seats, open_hands=False), window=0)
            await game.end_turn(ANA)
            pages = []
            for _ in range(16):
                await game.wait(5 * HOUR)
                page = await game.table_page()
                pages.append((words(page), page.controls, await game.say(ANA, my_games)))
            question = await game.tap(ANA, "Replace…")
            seen.append((pages, words(question), question.controls))
            assert "give the seat away" not in pages[-1][0]
            await game.press(ANA, question, f"I play the {'Scientist' if holder == BEN else 'Researcher'}")
            assert holder not in (await game.table()).people
    assert seen[0] == seen[1]


async def test_learn_to_play_comes_first_only_for_somebody_who_has_never_played(game):
    await game.begin_at(before_the_plan())
    for user, is_new in ((CLEO, True), (ANA, False)):
        other = game.elsewhere()
        await other.run(user, start_lobby, {})
        for page in (await other.table_page(), await other.run(user, show_help)):
            buttons = [control["label"] for control in page.controls if "label" in control]
            assert buttons[0 if is_new else -1] == "Learn to play"


async def test_an_undo_request_names_the_move(game):
    await game.begin_at(before_the_plan())
    await game.submit(ANA, r.Play((drive("Chicago"), moves.Treat(0))))
    await game.tap(BEN, "Undo")
    assert "“The Medic drove to Chicago, treated 2" in (await game.table_page()).text.splitlines()[0]


async def test_undo_asks_before_it_withdraws_your_own_request(game):
    await game.begin_at(dispatching())
    await game.submit(ANA, r.Play((drive("Miami"),)))
    await game.submit(ANA, r.Play((drive("Chicago", 1),)))

    question = await game.tap(ANA, "Undo")
    assert (await game.table()).consent
    await game.press(ANA, question, "Withdraw it and undo")

    assert ((await game.table()).consent, await where(game)) == (None, "Atlanta")


async def test_a_hand_over_names_the_person_in_a_prompt_and_in_the_closing_message(game):
    await game.begin_at(holding("Airlift", open_hands=False))
    await game.submit(ANA, r.Leave(BEN))
    await game.submit(BEN, r.EndTurn(True))
    prompt = await as_sent(await game.prompt(BEN))
    await game.submit(BEN, r.Abandon())

    for message in (prompt, await as_sent(await game.table_page())):
        assert f"<@{BEN}> now plays the Medic" in message.content


async def test_the_list_of_games_gives_role_teammates_and_whom_each_waits_for(game):
    await game.begin_at(dispatching())
    text = (await game.run(BEN, my_games)).text
    assert f"waiting for the Dispatcher (<@{ANA}>)" in text
    assert f"Medic, with <@{ANA}> and <@{CLEO}>" in text


async def test_a_long_list_of_games_goes_on(game):
    for _ in range(12):
        await game.elsewhere().begin_at(dispatching())
    first = await game.run(BEN, my_games)
    second = await game.press(BEN, first, "More games")
    assert len({word for word in f"{first.text} {second.text}".split() if word.startswith("https:")}) == 12

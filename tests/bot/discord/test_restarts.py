"""Questions, forms and plans that are open when the bot restarts."""

import pytest

from bot.host.options import HOUR
from tests.bot.features.scenes import PLAN, TOP, before_the_plan, holding
from tests.bot.store.service_driver import sql
from tests.positions import c, player, position
from tests.simulated import choose, dealing, end_turn, labels, last, press, words


def prompt_in(messages):
    return next(message for message in reversed(messages) if "Pass" in labels(message))


@pytest.mark.parametrize("open_hands", [True, False])
async def test_every_kind_of_window_outlives_a_restart(room, open_hands):
    ben = room.people[1]
    await room.begin_at(
        holding("Resilient Population", "Airlift", draws=["Epidemic"] * 2, open_hands=open_hands)
    )
    await end_turn(room, room.people[0])
    for moment in (
        "before the draw",
        "before Intensify",
        "before the second Epidemic",
        "before Intensify",
        "before the Infect step (2 cards)",
        "before Infection card 2 of 2",
    ):
        prompt = prompt_in(room.public() if open_hands else room.dms(ben))
        assert f"an Event {moment}, or pass?" in prompt.content
        await room.restart()
        await press(ben if open_hands else ben.user, prompt, "Pass")
    assert (await room.table()).turn == 2
    assert not any("Pass" in labels(message) for message in [*room.public(), *room.dms(ben)])


async def test_a_consent_a_forecast_and_a_discard_outlive_a_restart(room):
    hand = ["Chicago", "London", "Madrid", "Lima", "Cairo", "Seoul", "Osaka"]
    players = player("Medic", hand=hand), player("Scientist", hand=["Airlift", "Forecast"])
    await room.begin_at(position(*players, infections=TOP))
    ana, ben = room.people[:2]

    pawns = last(await room.slash(ben, "event airlift"))
    await room.restart()
    await choose(ben, last(await press(ben, pawns, "Airlift the Medic")), "♦️ red", "Sydney")
    request = room.public()[-1]
    await room.restart()
    await press(ana, request, "Yes")
    assert (await room.state()).pawns[0] == c("Sydney")

    cards = last(await room.slash(ben, "event forecast"))
    assert "no Forecast" in await room.refused(press(ana, room.table_message(), "Order the Forecast"))
    assert "finish the Forecast first" in await room.refused(room.slash(ana, "end"))
    await press(ben, cards, "1. ⭐ Lima")
    await press(ben, cards, "Start over")
    await press(ben, cards, "1. ♦️ Osaka")
    await room.restart()
    await press(ben, cards, "Put back")
    assert list((await room.state()).infection_deck[:6]) == [c(name) for name in ["Osaka", *TOP[:5]]]

    await end_turn(room, room.people[0])
    await room.restart()
    await choose(ana, room.table_message(), "Discard 2", "Lima", "Cairo")
    assert (await room.table()).turn == 2


async def test_advice_waits_for_a_goal_and_an_invitation(room):
    await room.begin_at(before_the_plan(), advice="by-invitation")
    ana, ben = room.people[:2]
    refusal = last(await room.slash(ana, "move", city="chicago"))
    assert "state your goal" in refusal.content
    assert "Medic's turn" in await room.refused(press(ben, room.table_message(), "State your goal"))
    form = await press(ana, refusal, "State your goal")
    await room.restart()
    await ana.submit_modal(form, {"goal": "Clear Chicago"})
    assert "Goal: `Clear Chicago` Advice is not invited" in room.table_message().content

    held = last(await press(ben, last(await room.slash(ben, "plan", steps=PLAN)), "Suggest"))
    assert "held until they ask" in held.content
    assert "suggests" not in words(room.table_message())
    await press(ana, room.table_message(), "Ask for advice")
    assert ") suggests: " in words(room.table_message())


async def test_a_shown_plan_hears_suggestions_and_survives_a_restart(room):
    chain = {"Washington": 3, "Montréal": 3, "New York": 3}
    state = position(player("Scientist"), player("Medic"), cubes=chain, outbreaks=6, active=2)
    ana = room.people[0]
    await room.slash(ana, "pandemic start", hands="open", computers="show-plan")
    await press(ana, room.table_message(), "Add computer")
    with dealing(state):
        await press(ana, room.table_message(), "Begin")
    assert "The Medic plans to drive to" in room.table_message().content
    assert room.pinged(room.table_message()) == [0]
    assert labels(room.table_message()) == ["Go ahead", "Preview", "Suggest…", "My hand", "More…"]
    await room.restart()
    talk = last(await choose(ana, room.table_message(), "More", "Table talk"))
    said = last(await press(ana, last(await press(ana, talk, "I am collecting")), "♦️ red"))
    assert "may the computer go ahead?" in said.content
    draft = last(await press(ana, room.table_message(), "Suggest"))
    await press(ana, last(await choose(ana, draft, "Go to", "Santiago")), "Suggest this plan")
    assert (
        "The Medic said no to the Scientist: its own plan does more to keep" in room.table_message().content
    )
    assert (await room.state()).actions_left == 4

    await press(ana, last(await room.slash(ana, "plan", steps="washington, treat", turn="this")), "Suggest")
    assert "Why: as the Scientist suggested, to keep Washington from" in room.table_message().content
    assert (await room.state()).actions_left == 2
    await press(ana, room.table_message(), "Go ahead")
    assert (await room.table()).turn == 2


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

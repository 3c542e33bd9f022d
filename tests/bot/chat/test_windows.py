"""Events, their windows, and restarts in the middle of them."""

import pytest

from bot.host.options import HOUR, MINUTE
from tests.positions import c, player, position
from tests.simulated import choose, id_of, labels, last, options, press, words

TOP = ["Lima", "Tokyo", "Cairo", "Paris", "Delhi", "Osaka"]


def holding(*events, draws=("Essen", "Milan"), **rest):
    """The Medic is about to draw, and the Scientist holds these Events."""
    players = player("Medic"), player("Scientist", hand=events)
    return position(*players, draws=draws, infections=TOP, infection_discard=["Sydney", "Lagos"], **rest)


async def end_turn(room):
    return await press(room.people[0], last(await room.slash(room.people[0], "end")), "End turn anyway")


def prompt_in(messages):
    return next(message for message in reversed(messages) if "Pass" in labels(message))


@pytest.mark.parametrize("open_hands", [True, False])
async def test_every_kind_of_window_outlives_a_restart(room, open_hands):
    ben = room.people[1]
    await room.begin_at(
        holding("Resilient Population", "Airlift", draws=["Epidemic"] * 2, open_hands=open_hands)
    )
    await end_turn(room)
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
    await choose(ben, last(await press(ben, pawns, "Medic")), "♦️ red", "Sydney")
    request = room.public()[-1]
    await room.restart()
    await press(ana, request, "Yes")
    assert (await room.state()).pawns[0] == c("Sydney")

    cards = last(await room.slash(ben, "event forecast"))
    assert "no Forecast" in await room.refused(press(ana, room.table_message(), "Order the Forecast"))
    assert "finish the Forecast first" in await room.refused(room.slash(ana, "end"))
    await choose(ben, cards, "Choose card 1", "Lima")
    await press(ben, cards, "Start over")
    await choose(ben, cards, "Choose card 1", "Osaka")
    await room.restart()
    await press(ben, cards, "Put back")
    assert list((await room.state()).infection_deck[:6]) == [c(name) for name in ["Osaka", *TOP[:5]]]

    await end_turn(room)
    await room.restart()
    await choose(ana, room.table_message(), "Discard 2", "Lima", "Cairo")
    assert (await room.table()).turn == 2


async def test_all_holders_are_asked_at_once_and_again_after_an_event(room):
    players = (
        player("Medic"),
        player("Scientist", hand=["One Quiet Night"]),
        player("Researcher", hand=["Airlift"]),
    )
    await room.begin_at(position(*players))
    ana, ben, cleo = room.people[:3]
    await end_turn(room)
    prompt = room.public()[-1]
    assert room.pinged(prompt) == [1, 2]
    assert "<t:" in prompt.content
    assert "No Event window is waiting for you" in await room.refused(press(ana, prompt, "Pass"))
    assert "do not hold Airlift" in await room.refused(press(ben, prompt, "Play Airlift"))
    await press(cleo, prompt, "Pass")
    await press(ben, prompt, "Play One Quiet Night")
    assert room.pings_after(prompt) == [[2]]
    await press(cleo, room.public()[-1], "Pass until it matters")
    assert "no cities were infected" in words(room.table_message())


async def test_an_old_pass_button_does_not_answer_a_later_window(room):
    await room.begin_at(holding("Airlift"))
    await end_turn(room)
    ben, button = room.people[1], id_of(room.public()[-1], "Pass")
    await room.slash(ben, "pass")
    refusal = await room.refused(room.send_control(ben, button))
    assert "moved on" in refusal
    assert "before the Infect step" in refusal


async def test_events_are_played_unprompted_and_refused_with_reasons(room):
    await room.begin_at(holding("Airlift", "Government Grant", "Resilient Population", cubes={"Lagos": 3}))
    ana, ben = room.people[:2]
    assert await room.complete(ben, "event resilient-population", "city") == ["Lagos · 3 ⭐", "Sydney"]
    assert (await room.complete(ben, "event airlift", "city"))[0] == "Lagos · 3 ⭐"
    assert await room.complete(ben, "event government-grant", "city", "atlanta") == []
    assert await room.complete(ana, "event airlift", "city") == []
    for person, command, given, reason in [
        (ana, "event airlift", {}, "You do not hold Airlift"),
        (ben, "event one-quiet-night", {}, "You do not hold One Quiet Night"),
        (ben, "event airlift", {"city": "atlanta"}, "already in Atlanta"),
        (ben, "event government-grant", {"city": "atlanta"}, "already has a research station"),
        (ben, "event resilient-population", {"city": "lima"}, "not in the Infection discard pile"),
    ]:
        assert reason in await room.refused(room.slash(person, command, **given))
    await press(ben, last(await room.slash(ben, "event airlift", city="lagos")), "Scientist")
    await choose(ben, last(await room.slash(ben, "event government-grant")), "🔳 black", "Cairo")
    await choose(ben, last(await room.slash(ben, "event resilient-population")), "⭐ yellow", "Lagos")
    state = await room.state()
    assert (state.pawns[1], state.has_station(c("Cairo"))) == (c("Lagos"), True)
    assert (list(state.infection_discard), state.actions_left) == ([c("Sydney")], 4)


async def test_starting_to_play_an_event_extends_the_window(room):
    await room.begin_at(holding("Government Grant"))
    await end_turn(room)
    await room.env.advance_time(11 * HOUR)
    cities = last(await press(room.people[1], room.table_message(), "Play Government Grant"))
    await room.env.advance_time(11 * HOUR)
    await choose(room.people[1], cities, "🔳 black", "Cairo")
    assert (await room.state()).has_station(c("Cairo"))


async def test_a_live_private_window_calls_everyone_and_passes_after_a_minute(room):
    await room.begin_at(holding("Airlift", open_hands=False), pace="live")
    ben = room.people[1]
    await end_turn(room)
    assert len(room.dms(ben)) == 1
    assert "Play Airlift" in labels(last(await press(ben, room.public()[-1], "My hand")))
    await room.env.advance_time(MINUTE + 1)
    assert (await room.table()).turn == 2
    assert "Time ran out, so the window passed" in words(room.table_message())


async def test_a_pass_can_be_given_in_advance_and_canceled(room):
    await room.begin_at(holding("Airlift"))
    ben = room.people[1]
    answer = last(await room.slash(ben, "pass", until="turn"))
    assert (answer.content, answer.ephemeral) == ("You pass for the rest of this turn.", True)
    ahead = last(await press(ben, last(await room.slash(ben, "hand")), "Answer in advance"))
    await press(ben, ahead, "Cancel my pass")
    assert "no pass to cancel" in await room.refused(room.slash(ben, "pass", until="cancel"))
    await room.slash(ben, "pass", until="my-turn")
    await end_turn(room)
    assert (await room.table()).turn == 2
    assert "standing pass was used by the Scientist" in words(room.table_message())


async def test_end_turn_can_carry_a_pass(room):
    await room.begin_at(position(player("Medic", hand=["Airlift"]), player("Scientist")))
    ana, ben = room.people[:2]
    assert "Medic's turn" in await room.refused(
        choose(ben, room.table_message(), "More", "End turn and pass")
    )
    question = last(await choose(ana, room.table_message(), "More", "End turn and pass"))
    await press(ana, last(await press(ana, question, "End turn, pass until my turn")), "End turn anyway")
    await press(ben, last(await room.slash(ben, "end", pass_until="turn")), "End turn anyway")
    assert (await room.table()).turn == 3


async def test_standing_orders_are_carried_out_at_the_next_epidemic(room):
    events = "One Quiet Night", "Resilient Population"
    await room.begin_at(holding(*events, draws=["Epidemic", "Essen"], bottom=["Seoul"]))
    ben = room.people[1]
    for label in ("Play One Quiet Night", "Do not play One", "Play One Quiet Night", "Play Resilient"):
        await press(ben, last(await choose(ben, room.table_message(), "More", "Answer in advance")), label)
    assert "You will play One Quiet Night" in await room.say(ben, "hand")
    await end_turn(room)
    await room.slash(ben, "pass")
    table = await room.table()
    assert (table.turn, table.state.hands[1]) == (2, 0)
    assert c("Seoul") not in [*table.state.infection_deck, *table.state.infection_discard]


async def test_an_open_window_follows_a_change_of_how_often_one_is_asked(room):
    await room.begin_at(holding("Airlift"))
    ben = room.people[1]
    await end_turn(room)
    await press(ben, last(await room.slash(ben, "preferences")), "Ask only when it matters")
    assert (await room.table()).turn == 2


async def test_changing_that_keeps_a_question_that_still_matters(room):
    await room.begin_at(holding("Resilient Population", draws=["Epidemic", "Essen"], open_hands=False))
    ben = room.people[1]
    await end_turn(room)
    await room.slash(ben, "pass")
    prompt = last(await room.slash(ben, "hand"))
    posted_earlier = id_of(prompt, "Pass").replace(":pass:0:", ":prefer:01:")
    prompt = last(await room.send_control(ben, posted_earlier))
    assert "in all your games: ask me only when it matters" in prompt.content
    cities = last(await press(ben, prompt, "Play Resilient Population"))
    assert options(cities, "⭐ yellow") == ["⭐ Lagos"]


async def test_one_window_can_be_passed_in_advance(room):
    await room.begin_at(position(player("Scientist"), player("Medic", hand=["Airlift"])))
    passed = await room.slash(room.people[1], "pass", until="next-window")
    assert last(passed).content == "You pass for one window."
    await press(room.people[0], last(await room.slash(room.people[0], "end")), "End turn anyway")
    assert "A standing pass was used by the Medic" in words(room.table_message())
    assert "play an Event before the Infect step" in room.public()[-1].content

from engine.world import bits
from tests.positions import c, player, position
from tests.simulated import answers, choose, id_of, labels, last, options, press, words

BLUES = ["Chicago", "Essen", "London", "Madrid", "Milan"]
REDS = ["Tokyo", "Osaka", "Seoul"]


def cards(*names):
    return bits(map(c, names))


async def test_treat_infers_one_color_and_asks_among_several(room):
    await room.begin_at(position(cubes={"Atlanta": {"blue": 2, "red": 1}}))
    ana = room.people[0]
    offered = await room.complete(ana, "treat", "color")
    assert offered == ["blue · 1 action, 2 cubes here", "red · 1 action, 1 cube here"]
    assert "no yellow cubes" in await room.refused(room.slash(ana, "treat", color="Y"))
    assert "black or blue" in await room.refused(room.slash(ana, "treat", color="bl"))
    await press(ana, last(await room.slash(ana, "treat")), "Treat ♦️ red")
    assert await room.say(ana, "treat") == "The Scientist treated 1 🔵 in Atlanta."
    await room.slash(ana, "treat")
    assert "no cubes to treat" in await room.refused(room.slash(ana, "treat"))


async def test_a_double_click_treats_once(room):
    await room.begin_at(position(cubes={"Atlanta": 3}))
    ana, button = room.people[0], id_of(room.table_message(), "Treat")
    await press(ana, room.table_message(), "Treat")
    assert "moved on" in await room.refused(room.send_control(ana, button))
    assert (await room.state()).count(c("Atlanta"), 0) == 2


async def test_the_player_chooses_the_cards_of_a_cure(room):
    await room.begin_at(position(player("Scientist", hand=[*BLUES, "Tokyo"]), player("Medic")))
    ana = room.people[0]
    assert await room.complete(ana, "cure", "color") == ["blue · 1 action, 4 cards"]
    assert "takes 4 cards of one color, and you hold 1" in await room.refused(
        room.slash(ana, "cure", color="red")
    )
    await choose(ana, last(await room.slash(ana, "cure")), "Choose 4", "Milan", "Chicago", "Essen", "Madrid")
    state = await room.state()
    assert (state.is_cured(0), state.hands[0]) == (True, cards("London", "Tokyo"))
    assert "already cured" in await room.refused(room.slash(ana, "cure", color="blue"))


async def test_ending_a_turn_warns_of_unused_actions_and_of_a_cure_in_hand(room):
    await room.begin_at(position(player("Medic", "Miami", BLUES), player("Scientist")))
    ana = room.people[0]
    assert "Miami has none" in await room.refused(room.slash(ana, "cure"))
    await room.slash(ana, "move", city="atlanta")
    warning = last(await press(ana, room.table_message(), "End turn"))
    assert "You hold a cure" in warning.content
    assert "3 left" in warning.content
    assert (await room.table()).turn == 1
    await press(ana, warning, "End turn anyway")
    assert (await room.table()).turn == 2
    assert "nothing to undo" in await room.refused(room.slash(ana, "undo"))


async def test_the_fourth_action_can_be_undone_and_a_teammate_must_ask(room):
    await room.begin_at(position())
    ana, ben = room.people[:2]
    await room.slash(ana, "move", city="paris")
    assert "No actions are left" in await room.refused(room.slash(ana, "treat"))
    await press(ben, room.table_message(), "Undo")
    assert "may the Researcher take back your latest move?" in room.public()[-1].content
    await press(ana, room.public()[-1], "Yes")
    assert (await room.state()).actions_left == 4


async def test_sharing_infers_the_card_and_waits_for_a_yes(room):
    await room.begin_at(
        position(player("Medic", hand=["Atlanta", "Lima"]), player("Scientist"), player("Researcher", "Lima"))
    )
    ana, ben = room.people[:2]
    assert await room.complete(ana, "share", "card") == ["Atlanta · give, 1 action"]
    for given, reason in [
        ({"card": "lima"}, "Only the Atlanta card"),
        ({"player": "researcher"}, "The Researcher is not in Atlanta"),
        ({"player": "me"}, "takes two"),
    ]:
        assert reason in await room.refused(room.slash(ana, "share", **given))
    await room.slash(ana, "share")
    assert (await room.state()).hands[1] == 0
    await press(ben, room.table_message(), "Yes")
    assert (await room.state()).hands[1] == cards("Atlanta")


async def test_one_yes_covers_several_cards(room):
    await room.begin_at(position(player("Scientist"), player("Researcher", hand=REDS)))
    ana, ben = room.people[:2]
    page = last(await press(ana, room.table_message(), "Share"))
    await choose(ana, page, "Choose", "Tokyo", "Seoul")
    await press(ana, page, "Send the request")
    await press(ben, room.table_message(), "Yes")
    state = await room.state()
    assert (state.hands[0], state.actions_left) == (cards("Tokyo", "Seoul"), 2)


async def test_an_offer_spares_the_wait_and_can_be_taken_back(room):
    giver = player("Researcher", hand=[*REDS, "Airlift"])
    await room.begin_at(position(player("Scientist"), giver, player("Medic")))
    ana, ben = room.people[:2]
    assert await room.complete(ben, "share", "card", "tok") == ["Tokyo · offer it in advance"]
    assert "do not hold Lima" in await room.refused(room.slash(ben, "share", card="lima"))
    assert "Only City cards" in await room.refused(room.slash(ben, "share", card="airlift"))
    assert "may take ♦️ Tokyo" in await room.say(ben, "share", card="tokyo", player="scientist")

    async def in_advance():
        return last(await choose(ben, room.table_message(), "More", "Answer in advance"))

    await press(ben, last(await choose(ben, await in_advance(), "Let a teammate", "Osaka")), "Scientist")
    await choose(ben, await in_advance(), "Take an offer back", "Osaka")
    assert "handed ♦️ Tokyo to the Scientist" in await room.say(ana, "share", card="tokyo")
    assert "asking the Researcher first" in await room.say(ana, "share", card="osaka")


async def test_a_full_hand_stops_the_game_until_a_discard_or_an_event(room):
    full = player("Medic", hand=[*BLUES, "Lima", "One Quiet Night"])
    await room.begin_at(position(full, player("Scientist"), draws=["Tokyo", "Osaka"], open_hands=False))
    ana, ben = room.people[:2]
    assert "only when you hold more than 7" in await room.refused(room.slash(ana, "discard", card="lima"))
    question = last(await press(ana, last(await room.slash(ana, "end")), "End turn anyway"))
    assert "You drew ♦️ Tokyo and ♦️ Osaka" in question.content
    assert len(options(question, "Discard 2 cards")) == len(await room.complete(ana, "discard", "card")) == 9
    assert await room.complete(ben, "discard", "card") == []
    assert "does not hold Cairo" in await room.refused(room.slash(ana, "discard", card="cairo"))
    line, question = answers(await room.slash(ana, "discard", card="lima"))
    assert (line.content, line.ephemeral, question.ephemeral) == ("The Medic discarded ⭐ Lima.", False, True)
    await press(ana, last(await press(ana, room.table_message(), "Discard")), "Play One Quiet Night")
    assert (await room.table()).turn == 2


async def test_the_planner_retrieves_an_event(room):
    await room.begin_at(
        position(player("Contingency Planner"), player("Medic"), player_discard=["Airlift", "Forecast"])
    )
    ana = room.people[0]
    assert await room.complete(ana, "retrieve", "event") == ["Airlift · 1 action", "Forecast · 1 action"]
    assert "not an Event in the discard" in await room.refused(room.slash(ana, "retrieve", event="grant"))
    question = last(await press(ana, room.table_message(), "Retrieve"))
    assert labels(question) == ["Store ⚡ Airlift", "Store ⚡ Forecast"]
    await press(ana, question, "Store ⚡ Forecast")
    assert "Forecast (stored)" in words(room.table_message())
    assert "still stored" in await room.refused(room.slash(ana, "retrieve"))


async def test_a_tie_for_the_start_can_be_yielded(room):
    await room.begin_at(position(player("Medic", hand=["Chicago"]), player("Scientist", hand=["Lima"])))
    await press(room.people[0], room.table_message(), "Let the Scientist start")
    assert (await room.state()).active == 1
    assert room.pinged(room.table_message()) == [1]

"""What is typed into a command's options, and what autocomplete offers."""

import pytest

from bot.host.preferences import Preferences
from tests.bot.features.scenes import BLUES, REDS, SIX, holding, where
from tests.positions import c, player, position
from tests.simulated import answers, choose, end_turn, labels, last, options, press, words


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


async def test_a_full_hand_stops_the_game_until_a_discard_or_an_event(room):
    full = player("Medic", hand=[*BLUES[:5], "Lima", "One Quiet Night"])
    await room.begin_at(position(full, player("Scientist"), draws=["Tokyo", "Osaka"], open_hands=False))
    ana, ben = room.people[:2]
    assert "only when you hold more than 7" in await room.refused(room.slash(ana, "discard", card="lima"))
    question = last(await press(ana, last(await room.slash(ana, "end")), "End turn anyway"))
    assert "The Medic drew ♦️ Tokyo and ♦️ Osaka" in question.content
    assert len(options(question, "Discard 2 cards")) == len(await room.complete(ana, "discard", "card")) == 9
    assert await room.complete(ben, "discard", "card") == []
    assert "does not hold Cairo" in await room.refused(room.slash(ana, "discard", card="cairo"))
    line, question = answers(await room.slash(ana, "discard", card="lima"))
    assert (line.content, line.ephemeral, question.ephemeral) == ("The Medic discarded ⭐ Lima.", False, True)
    await press(ana, last(await press(ana, room.table_message(), "Discard")), "Play One Quiet Night")
    assert (await room.table()).turn == 2


async def test_names_work_as_people_type_them(room):
    typed = {
        "sao paulo": "São Paulo",
        "BOGOTA": "Bogotá",
        "st petersburg": "St. Petersburg",
        "ho chi minh": "Ho Chi Minh City",
        "nyc": "New York",
        "hongkong": "Hong Kong",
        "  joh ": "Johannesburg",
        "Essen · 1 action, spends Atlanta": "Essen",
    }
    await room.begin_at(position(player("Medic", hand=["Atlanta"]), player("Scientist")))
    for text, city in typed.items():
        await room.slash(room.people[0], "move", city=text, by="charter")
        assert await where(room) == city
        await room.slash(room.people[0], "undo")


async def test_a_move_that_cannot_be_made_says_why_and_moves_nothing(room):
    await room.begin_at(position(player("Medic"), player("Scientist")))
    ana, ben, *_, onlooker = room.people
    for person, given, reason in [
        (ana, {"city": "Chicgo"}, "Did you mean Chicago"),
        (ana, {"city": "san"}, "San Francisco or Santiago"),
        (ana, {"city": "@everyone"}, "no such city"),
        (ana, {"city": "atlanta"}, "already in Atlanta"),
        (ana, {"city": "karachi"}, "Karachi is 7 actions away without a card"),
        (ana, {"city": "karachi", "by": "drive"}, "7 drives away, and you have 4 actions left"),
        (ana, {"city": "paris", "by": "direct"}, "does not hold Paris"),
        (ana, {"city": "paris", "by": "shuttle"}, "Paris has none"),
        (ana, {"city": "miami", "pawn": "scientist"}, "Only the Dispatcher"),
        (ana, {"city": "miami", "pawn": "wizard"}, "Medic or Scientist"),
        (ben, {"city": "miami"}, "It is the Medic's turn"),
        (onlooker, {"city": "miami"}, "no seat"),
    ]:
        assert reason in await room.refused(room.slash(person, "move", **given))


async def test_the_dispatcher_names_a_pawn_by_role_or_mention_and_waits_for_a_yes(room):
    await room.begin_at(position(player("Dispatcher", "Cairo", ["Lima"]), player("Medic")))
    ana, ben = room.people[:2]
    assert "is asking the Medic first" in await room.say(ana, "move", city="lima", by="direct", pawn="med")
    prompt = room.public()[-1]
    assert ") move you to Lima?" in prompt.content
    assert "fly the Medic to Lima (direct flight, spends ⭐ Lima)" in prompt.content
    assert room.pinged(prompt) == [1]
    assert "question is for the Medic" in await room.refused(press(ana, prompt, "Yes"))
    await press(ben, prompt, "No")
    assert (await where(room, 1), (await room.state()).hands[0]) == ("Atlanta", 1 << c("Lima"))

    await room.slash(ana, "move", city="cairo", pawn=ben.mention)
    await press(ana, room.table_message(), "Withdraw")
    assert (await room.table()).consent is None

    await room.slash(ben, "preferences", move_my_pawn=True)
    assert "sent the Medic to Cairo" in await room.say(ana, "move", city="cairo", pawn="medic")
    assert "drove to Algiers" in await room.say(ana, "move", city="algiers", pawn="me")


async def test_autocomplete_offers_what_is_in_reach_with_its_cost(room):
    await room.begin_at(position(player("Dispatcher", hand=["Karachi"]), player("Medic", "Sydney")))
    ana, ben = room.people[:2]
    nearest = await room.complete(ana, "move", "city")
    assert len(nearest) == 25
    assert nearest[0] == "Chicago · 1 action, no card"
    assert await room.complete(ana, "move", "city", "kara") == ["Karachi · 1 action, spends Karachi"]
    assert await room.complete(ana, "move", "city", "atl", pawn="medic") == ["Atlanta · 1 action, no card"]
    assert await room.complete(ana, "move", "pawn") == ["Dispatcher · in Atlanta", "Medic · in Sydney"]
    assert await room.complete(ana, "move", "city", by="direct") == ["Karachi · 1 action, spends Karachi"]
    assert await room.complete(ana, "move", "city", "syd", by="drive") == ["Sydney · 3 actions, no card"]
    assert await room.complete(ana, "move", "city", by="dispatch") == ["Sydney · 1 action, no card"]
    assert await room.complete(ana, "move", "city", by="charter") == []
    assert await room.complete(ben, "move", "city") == []


@pytest.mark.parametrize("command", ["build", "event government-grant"])
async def test_the_player_chooses_which_station_moves(room, command):
    builder = player("Medic", "Johannesburg", ["Johannesburg", "Government Grant"])
    await room.begin_at(position(builder, player("Scientist"), stations=SIX))
    ana, given = room.people[0], {} if command == "build" else {"city": "johannesburg"}
    assert len(await room.complete(ana, command, "from")) == 6
    assert "Cairo has no station" in await room.refused(
        room.slash(ana, command, **given, **{"from": "cairo"})
    )
    question = last(await room.slash(ana, command, **given))
    assert {label.split(" ", 1)[1] for label in labels(question)} == set(SIX)
    await press(ana, question, "⭐ Lima")
    state = await room.state()
    assert (state.has_station(c("Johannesburg")), state.has_station(c("Lima"))) == (True, False)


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


async def test_a_pass_can_be_given_in_advance_and_canceled(room):
    await room.begin_at(holding("Airlift"))
    ben = room.people[1]
    answer = last(await room.slash(ben, "pass", until="turn"))
    assert (answer.content, answer.ephemeral) == ("You pass for the rest of this turn.", True)
    ahead = last(await press(ben, last(await room.slash(ben, "hand")), "Answer in advance"))
    await press(ben, ahead, "Cancel my pass")
    assert "no pass to cancel" in await room.refused(room.slash(ben, "pass", until="cancel"))
    await room.slash(ben, "pass", until="my-turn")
    await end_turn(room, room.people[0])
    assert (await room.table()).turn == 2
    assert "standing pass was used by the Scientist" in room.story()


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


async def test_one_window_can_be_passed_in_advance(room):
    await room.begin_at(position(player("Scientist"), player("Medic", hand=["Airlift"])))
    passed = await room.slash(room.people[1], "pass", until="next-window")
    assert last(passed).content == "You pass for one window."
    await press(room.people[0], last(await room.slash(room.people[0], "end")), "End turn anyway")
    assert "A standing pass was used by the Medic" in words(room.table_message())
    assert "play an Event before the Infect step" in room.public()[-1].content


async def test_an_onlooker_may_look_at_everything_in_private(room):
    await room.begin_at(position(cubes={"Lagos": 3}, infection_discard=["Lagos"], player_discard=["Airlift"]))
    onlooker, table = room.people[4], room.table_message()
    await press(onlooker, last(await room.slash(onlooker, "piles")), "Show it anyway")
    assert "Lagos" in await room.refused(room.slash(onlooker, "board", text=True))
    assert "⚡ Airlift" in await room.refused(room.slash(onlooker, "piles"))
    assert "your turn as the" in await room.refused(room.slash(onlooker, "pandemic status"))
    assert "The hands" in await room.refused(room.slash(onlooker, "hand"))
    assert "no such region or city" in await room.refused(room.slash(onlooker, "board", zoom="narnia"))
    odds = last(await room.slash(onlooker, "odds"))
    assert "Epidemic" in words(odds)
    assert await room.complete(onlooker, "board", "zoom", "eur") == ["Europe · region"]
    region = last(await room.slash(onlooker, "board", zoom="europe"))
    city = last(await room.slash(onlooker, "board", zoom="lagos"))
    assert len({room.file_of(message) for message in (table, odds, region, city)}) == 4
    await choose(onlooker, city, "Zoom", "Europe")
    assert room.file_of(city) == room.file_of(region)


async def test_rules_and_help_need_no_game_and_work_in_dms(room):
    ana = room.people[0]
    (topic, *_) = await room.complete(ana, "rules", "topic", "outbrake")
    assert "utbreak" in topic
    assert last(await ana.user.slash("rules", topic=topic)).embeds[0].title == topic
    assert "No topic matches" in await room.say(ana, "rules", topic="xqzzyv")
    assert last(await room.slash(ana, "rules")).embeds[0].title == "Reference card"
    page = last(await room.slash(ana, "pandemic help"))
    for name in ana.available_commands(room.channel):
        if not name.startswith("event ") and name not in ("pandemic help", "pandemic join", "pandemic begin"):
            assert f"{name.removeprefix('pandemic ')}`" in words(page)
    await press(ana, page, "First-game guide")
    assert (page.embeds[0].title, labels(page)) == ("Your first game", ["Reference card"])


async def test_preferences_are_typed_or_tapped(room):
    ana = room.people[0]
    assert await room.complete(ana, "preferences", "time_zone", "berl") == ["Europe/Berlin · Berlin"]
    assert "no such time zone" in await room.say(ana, "preferences", time_zone="mars", dm_turns=True)
    page = last(
        await room.slash(ana, "preferences", time_zone="utc+2", quiet_hours="10pm-7am", prompts="every")
    )
    assert "22:00–07:00, time zone `UTC+2`" in words(page)
    for label in ("Allow moving my pawn", "Allow sharing cards", "Ask before sharing", "Follow the table"):
        await press(ana, page, label)
    expected = Preferences(move_my_pawn=True, time_zone="Etc/GMT-2", quiet=(22 * 60, 7 * 60))
    assert await room.service.people.preferences([ana.id]) == {ana.id: expected}


async def test_cure_reads_and_offers_a_color(room):
    await room.begin_at(position(player("Scientist", hand=[*BLUES[:5], "Tokyo"]), player("Medic")))
    assert await room.complete(room.people[0], "cure", "color") == ["blue · 1 action, 4 cards"]
    refusal = await room.refused(room.slash(room.people[0], "cure", color="red"))
    assert "takes 4 cards of one color, and you hold 1" in refusal


async def test_share_reads_and_offers_a_card_and_a_player(room):
    far = player("Researcher", "Lima", REDS)
    await room.begin_at(position(player("Medic", hand=["Atlanta", "Lima"]), player("Scientist"), far))
    ana, _, cleo = room.people[:3]
    assert await room.complete(ana, "share", "card") == ["Atlanta · give, 1 action"]
    assert await room.complete(cleo, "share", "card", "tok") == ["Tokyo · offer it in advance"]
    for given, reason in [
        ({"card": "lima"}, "Only the Atlanta card"),
        ({"player": "researcher"}, "The Researcher is not in Atlanta"),
        ({"player": "me"}, "takes two"),
    ]:
        assert reason in await room.refused(room.slash(ana, "share", **given))


async def test_retrieve_reads_and_offers_an_event(room):
    seats, ana = (player("Contingency Planner"), player("Medic")), room.people[0]
    await room.begin_at(position(*seats, player_discard=["Airlift", "Forecast"]))
    assert await room.complete(ana, "retrieve", "event") == ["Airlift · 1 action", "Forecast · 1 action"]
    assert "not an Event in the discard" in await room.refused(room.slash(ana, "retrieve", event="grant"))

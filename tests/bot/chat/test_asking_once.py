"""The ways in which a table spares its people a second visit, a ping or a tap."""

import re

import pytest

from engine import moves
from engine.world import members
from tests.bot.chat.test_being_asked import SEVEN, end_turn
from tests.positions import c, player, position
from tests.simulated import answers, choose, controls, dealing, labels, last, options, press, words

BLUES = ["Chicago", "Paris", "London", "Essen", "Milan", "Madrid"]


def dispatching(*hand, **start):
    seats = player("Dispatcher", hand=hand), player("Medic"), player("Scientist")
    return position(*seats, **{"cubes": {"Atlanta": 2}} | start)


def calls_since(room, message):
    people = {person.id: n for n, person in enumerate(room.people)}
    return [[people[u] for u in users] for at, users in room.notified.items() if at > message.id and users]


async def test_a_dispatchers_four_steps_take_one_request_and_no_return_visit(room):
    await room.begin_at(dispatching())
    ana, ben, cleo = room.people[:3]
    first = room.table_message()
    page = last(await press(ana, first, "Move a teammate"))
    await press(ana, page, "Medic")
    await choose(ana, page, "🔵 blue", "Chicago")
    assert ((await room.table()).consent, "One request goes to the Medic." in words(page)) == (None, True)
    await choose(ana, page, "Move the Medic to", "Montréal")
    await choose(ana, page, "Then", "Move the Scientist")
    await choose(ana, page, "Move the Scientist to", "Miami")
    await choose(ana, page, "Then", "Treat")
    assert "Medic in Montréal" in page.attachments[0].description
    await press(ana, page, "…and end my turn")
    assert "and end their turn?" in room.table_message().content
    await press(cleo, room.table_message(), "Yes")
    await press(ben, room.table_message(), "Yes")
    table = await room.table()
    assert (table.turn, table.state.pawns) == (2, (c("Atlanta"), c("Montreal"), c("Miami")))
    assert calls_since(room, first) == [[1, 2]]


async def test_every_page_of_a_draft_adds_its_step_and_a_step_can_be_taken_off(room):
    hand = [*BLUES[:4], "Airlift", "Government Grant", "Resilient Population"]
    await room.begin_at(position(player("Medic", hand=hand), player("Scientist"), infection_discard=["Lima"]))
    ana = room.people[0]
    page = last(await press(ana, room.table_message(), "Draft"))
    for entry, menu, city in [
        ("Fly or go far", "🔵 blue", "Essen"),
        ("Government Grant", "♦️ red", "Tokyo"),
        ("Resilient Population", "⭐ yellow", "Lima"),
        ("Airlift the Medic", "🔳 black", "Cairo"),
    ]:
        await choose(ana, page, "Then", entry)
        await choose(ana, page, menu, city)
        if "Which way" in page.content:
            await choose(ana, page, "Choose the way", "1 action")
    await press(ana, page, "Step back")
    await press(ana, page, "Commit this plan")
    state = await room.state()
    assert (state.pawns[0], state.has_station(c("Tokyo")), state.infection_discard) == (c("Essen"), True, b"")
    assert "End turn" in labels(page)


async def test_end_turns_warning_comes_before_the_request_goes_out(room):
    await room.begin_at(dispatching())
    ana = room.people[0]
    plan = last(await room.slash(ana, "plan", steps="move medic to chicago"))
    warning = last(await press(ana, plan, "…and end my turn"))
    assert ("you have 3 left" in warning.content, (await room.table()).consent) == (True, None)
    await press(ana, warning, "End turn anyway")
    await press(room.people[1], room.table_message(), "Yes")
    assert (await room.table()).turn == 2


async def test_a_request_that_is_already_out_can_be_given_the_end_of_the_turn(room):
    await room.begin_at(dispatching())
    ana, ben = room.people[:2]
    await room.slash(ana, "move", city="new york", pawn="medic")
    assert "Only your own" in await room.refused(press(ben, room.table_message(), "…and end my turn"))
    await press(ana, last(await press(ana, room.table_message(), "…and end my turn")), "End turn anyway")
    await press(ben, room.table_message(), "Yes")
    assert (await room.table()).turn == 2


async def test_a_suggestion_and_a_hint_can_end_the_turn(room):
    await room.begin_at(dispatching())
    ana, ben = room.people[:2]
    await room.slash(ana, "pandemic configure", hints=True)
    await press(ben, last(await room.slash(ben, "plan", steps="treat, treat, chicago, montreal")), "Suggest")
    await press(ana, room.table_message(), "…and end my turn")
    assert (await room.table()).turn == 2
    hints = last(await press(ben, room.table_message(), "Hint"))
    await ben.click(hints, custom_id=controls(hints)[1]["custom_id"])
    table = await room.table()
    assert table.turn == 3 or table.consent.then_end


async def test_yes_for_this_game_spares_later_requests_until_it_is_taken_back(room):
    await room.begin_at(dispatching())
    ana, ben = room.people[:2]
    await room.slash(ana, "move", city="chicago", pawn="medic")
    given = last(await press(ben, room.table_message(), "Yes for this game"))
    await room.slash(ana, "move", city="montreal", pawn="medic")
    assert (await room.state()).pawns[1] == c("Montreal")
    assert "Ask me first again" in labels(last(await room.slash(ben, "hand")))
    await press(ben, given, "Ask me first again")
    await room.slash(ana, "move", city="new york", pawn="medic")
    assert (await room.table()).consent.awaited == [1]


async def test_a_no_can_be_followed_by_a_suggestion(room):
    await room.begin_at(dispatching())
    ana, ben = room.people[:2]
    await room.slash(ana, "move", city="chicago", pawn="medic")
    page = last(await press(ben, room.table_message(), "No"))
    assert "The Medic said no" in room.table_message().content.split("\n\n")[-1]
    await press(ben, page, "Suggest a plan instead")
    await choose(ben, page, "Then", "Treat")
    await press(ben, page, "Suggest this plan")
    assert "The Medic suggests" in words(room.table_message())


async def test_an_eighth_card_is_discarded_in_the_visit_of_its_yes_and_the_turn_then_ends(room):
    await room.begin_at(
        position(player("Medic", hand=["Atlanta"]), player("Scientist", hand=SEVEN), open_hands=False)
    )
    ana, ben = room.people[:2]
    first = room.table_message()
    plan = last(await room.slash(ana, "plan", steps="give atlanta"))
    await press(ana, last(await press(ana, plan, "…and end my turn")), "End turn anyway")
    await choose(ben, last(await press(ben, room.table_message(), "Yes")), "Discard", "Lima")
    assert ((await room.table()).turn, calls_since(room, first)) == (2, [[1]])


@pytest.mark.parametrize("open_hands", [True, False])
async def test_a_draft_that_takes_an_eighth_card_discards_and_goes_on_with_one_request(room, open_hands):
    seats = player("Medic", hand=SEVEN), player("Scientist", hand=["Atlanta"])
    await room.begin_at(position(*seats, cubes={"Atlanta": 1}, open_hands=open_hands))
    ana, ben = room.people[:2]
    page = last(await press(ana, room.table_message(), "Draft"))
    await choose(ana, page, "Then", "Take")
    await choose(ana, page, "Your eighth card", "Lima")
    await choose(ana, page, "Then", "Treat")
    await choose(ana, page, "Go to", "Los Angeles")
    await press(ana, page, "…and end my turn")
    assert (await room.state()).hands[0].bit_count() == 7
    assert not (await room.state()).player_discard
    await press(ben, room.table_message(), "Yes")
    state = await room.state()
    assert (state.step, state.pawns[0], members(state.player_discard)) == (
        "infect",
        c("Los Angeles"),
        [c("Lima")],
    )
    assert state.hands[0] >> c("Atlanta") & 1


@pytest.mark.parametrize("open_hands", [True, False])
async def test_a_draft_that_gives_an_eighth_card_goes_on_without_a_return_visit(room, open_hands):
    seats = player("Researcher", hand=["Atlanta", "Lagos"]), player("Scientist", hand=SEVEN)
    await room.begin_at(position(*seats, cubes={"Atlanta": 2}, open_hands=open_hands))
    ana, ben = room.people[:2]
    first = room.table_message()
    page = last(await press(ana, first, "Draft"))
    await choose(ana, page, "Then", "Atlanta to")
    assert not any("Scientist" in label for label in options(page, "Then"))
    await choose(ana, page, "Then", "Treat")
    await choose(ana, page, "Go to", "Los Angeles")
    assert "2. Once the Scientist has discarded, treat" in words(page)
    await press(ana, page, "…and end my turn")
    answer = await press(ben, room.table_message(), "Yes")
    assert "Then the Researcher's plan goes on." in words(room.table_message())
    await choose(ben, room.table_message() if open_hands else last(answer), "Discard", "Lima")
    assert (await room.state()).pawns[0] == c("Los Angeles")
    assert ((await room.table()).turn, calls_since(room, first)) == (2, [[1]])


async def test_a_suggested_eighth_card_is_adopted_with_its_discard(room):
    await room.begin_at(position(player("Medic", hand=SEVEN), player("Scientist", hand=["Atlanta"])))
    ana, ben = room.people[:2]
    plan = last(await room.slash(ben, "plan", steps="take atlanta, discard lima, miami", turn="this"))
    await press(ben, plan, "Suggest")
    await press(ana, room.table_message(), "Adopt")
    state = await room.state()
    assert (state.pawns[0], state.hands[1], members(state.player_discard)) == (c("Miami"), 0, [c("Lima")])


async def test_a_turn_can_be_ended_while_a_teammate_discards(room):
    state = position(player("Medic", hand=["Atlanta"]), player("Scientist", hand=SEVEN))
    await room.begin_at(state, quick=True)
    ana, ben = room.people[:2]
    await room.slash(ana, "share")
    await press(ana, last(await press(ana, room.table_message(), "End turn")), "End turn anyway")
    await room.slash(ben, "discard", card="lima")
    assert (await room.table()).turn == 2


async def test_a_quick_table_takes_one_tap_and_anyone_can_opt_out(room):
    ana, ben, cleo = room.people[:3]
    await room.slash(ana, "pandemic start", difficulty="standard")
    await press(ana, room.table_message(), "Quick table")
    assert "Joining is agreeing" in room.table_message().content
    for person, label in ((ben, "Join"), (cleo, "Join"), (cleo, "Ask me everything")):
        await press(person, room.table_message(), label)
    with dealing(dispatching()):
        await press(ana, room.table_message(), "Begin")
    chosen = (await room.table()).options
    assert (chosen.open_hands, chosen.prompts) == (True, "when-it-matters")
    await room.slash(ana, "move", city="chicago", pawn="medic")
    await room.slash(ana, "move", city="miami", pawn="scientist")
    table = await room.table()
    assert (table.state.pawns[1], table.consent.awaited) == (c("Chicago"), [2])
    assert "cannot change" in await room.refused(room.slash(ana, "pandemic configure", consent="ask"))


async def test_a_window_offers_to_pass_until_it_matters_first_and_says_what_the_event_could_do(room):
    seats = player("Medic"), player("Scientist", hand=["One Quiet Night"])
    await room.begin_at(position(*seats, cubes={"Lima": 3}, infections=["Tokyo"], outbreaks=7))
    await end_turn(room, room.people[0])
    table = room.table_message()
    assert labels(table)[0] == "Pass until it matters"
    assert "Skips the coming Infect step (2 cards), in which ⭐ Lima could break out" in table.content
    for _ in range(2):
        await press(room.people[1], table, "Pass")
    assert "only next turn's step is canceled" in table.content


async def test_cards_can_always_be_on_show_and_a_turn_dm_has_the_hand(room):
    seats = player("Medic", hand=["Lima"]), player("Scientist", hand=["Tokyo"])
    await room.begin_at(position(*seats, draws=["Essen", "Milan"], open_hands=False))
    ana, ben = room.people[:2]
    assert "except for the card that decided who starts" in room.public()[0].content
    await room.slash(ben, "preferences", dm_turns=True)
    await press(
        ana, last(await press(ana, last(await room.slash(ana, "hand")), "Tell the table")), "Always show"
    )
    await end_turn(room, ana)
    assert members((await room.table()).view().hands[0]) == sorted(map(c, ["Lima", "Essen", "Milan"]))
    assert ("It is your turn" in room.dms(ben)[-1].content, "Tokyo" in words(room.dms(ben)[-1])) == (
        True,
        True,
    )


async def test_a_forecast_takes_three_taps(room):
    top = ["Lima", "Tokyo", "Paris", "Cairo", "Delhi", "Essen"]
    seats = player("Medic"), player("Scientist", hand=["Forecast"])
    await room.begin_at(position(*seats, infections=top, cubes={"Lima": 3, "Tokyo": 2}))
    ben = room.people[1]
    await end_turn(room, room.people[0])
    page = last(await press(ben, room.table_message(), "Play Forecast"))
    await press(ben, page, "Safest first")
    await press(ben, page, "Put back")
    log = await room.service.games.log(await room.table())
    assert moves.Arrange(tuple(map(c, [*top[2:], "Tokyo", "Lima"]))) in [entry.move for entry in log]


async def test_a_suggestion_means_the_cities_that_were_previewed_or_lapses(room):
    await room.begin_at(position(player("Operations Expert", "Chicago"), player("Medic")))
    ana, ben = room.people[:2]
    late = last(await room.slash(ben, "plan", steps="build"))
    await press(ben, last(await room.slash(ben, "plan", steps="build")), "Suggest")
    await room.slash(ana, "move", city="montreal")
    assert not [label for label in labels(room.table_message()) if label.startswith("Adopt")]
    assert "moved on" in words(last(await press(ben, late, "Suggest")))


@pytest.mark.parametrize(
    ("plan", "left"),
    [("cure blue keeping chicago", ["Chicago"]), ("cure blue, fly to chicago", []), ("cure blue", ["Milan"])],
)
async def test_a_suggested_cure_spares_what_it_keeps_and_its_holder_chooses_the_rest(room, plan, left):
    await room.begin_at(position(player("Medic", hand=BLUES), player("Scientist"), open_hands=False))
    ana, ben = room.people[:2]
    await press(ben, last(await room.slash(ben, "plan", steps=plan, turn="this")), "Suggest")
    asked = answers(await press(ana, room.table_message(), "Adopt"))
    assert bool(asked) == (plan == "cure blue")
    for ways in asked:
        await press(ana, ways, next(label for label in labels(ways) if "Milan" not in label))
    state = await room.state()
    assert (state.is_cured(0), members(state.hands[0])) == (True, list(map(c, left)))


async def test_an_undo_names_its_move_and_gives_back_an_offer_and_an_order(room):
    seats = player("Medic"), player("Scientist", hand=["Atlanta", "One Quiet Night"])
    await room.begin_at(position(*seats, cubes={"Atlanta": 1}))
    ana, ben = room.people[:2]
    await choose(ben, last(await room.slash(ben, "share")), "Let a teammate", "Atlanta")
    await press(
        ben, last(await press(ben, last(await room.slash(ben, "hand")), "Answer in advance")), "Play One"
    )
    before = (await room.table()).players[1]
    for person, command in ((ana, "share"), (ben, "event one-quiet-night"), (ana, "treat"), (ana, "treat")):
        await room.slash(person, command)
        await room.slash(person, "undo")
    assert ((await room.table()).players[1], len(before.offers), len(before.orders)) == (before, 1, 1)
    assert re.search(r"Taken back: The Medic treated [^\n]*Atlanta[^\n]*\(×2\)", room.table_message().content)


async def test_a_computer_says_why_it_says_no_and_its_last_cure_is_told_once(room):
    seats = player("Medic"), player("Scientist", hand=["Atlanta", *BLUES[:3]])
    await room.begin_at(position(*seats, cured=["red", "black", "yellow"]))
    ana, ben = room.people[:2]
    await room.slash(ben, "pandemic leave", computer=True, until_back=True)
    await room.slash(ana, "share")
    assert "said no to the Medic: it breaks up a cure." in room.table_message().content.split("\n\n")[-1]
    await end_turn(room, ana)
    assert words(room.table_message()).count("The team wins") == 1


async def test_two_cards_for_a_full_hand_are_to_be_given_one_at_a_time(room):
    await room.begin_at(position(player("Researcher", hand=["Cairo", "Delhi"]), player("Medic", hand=SEVEN)))
    page = last(await press(room.people[0], room.table_message(), "Share"))
    assert "give one at a time" in await room.refused(
        choose(room.people[0], page, "Choose", "Cairo", "Delhi")
    )


async def test_commands_are_tappable_unless_a_person_wrote_them_and_no_embed_holds_a_mention(room):
    await room.begin_at(dispatching(), advice="by-invitation")
    ana = room.people[0]
    await ana.submit_modal(await press(ana, room.table_message(), "State your goal"), {"goal": "/board"})
    await room.slash(ana, "pandemic pause")
    assert "</pandemic resume:" in room.table_message().content
    assert "</board" not in room.table_message().content
    page = last(await room.slash(ana, "log"))
    assert (f"{ana.mention} paused" in page.content, page.embeds) == (True, [])


async def test_a_used_menu_is_reset(room):
    await room.begin_at(dispatching())
    table = room.table_message()
    assert ("Hint" not in labels(table), "Hint" not in options(table, "More")) == (True, True)
    assert answers(await choose(room.people[4], table, "More", "Piles"))
    assert room.env.backend.get_message(table.channel_id, table.id).edited_timestamp


async def test_odds_after_the_end_say_so(room):
    await room.begin_at(dispatching(deck_size=1))
    await end_turn(room, room.people[0])
    assert "game is over" in await room.say(room.people[0], "odds")

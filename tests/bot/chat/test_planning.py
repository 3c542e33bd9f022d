"""Plans, suggestions, goals and hints."""

from bot.host.talk import GOAL_LIMIT
from tests.positions import c, player, position
from tests.simulated import dealing, id_of, labels, last, press, words

PLAN = "chicago, treat, fly to paris, build"


def start(hand=("Chicago", "Paris"), **rest):
    return position(player("Medic", hand=hand), player("Scientist"), cubes={"Chicago": 2}, **rest)


async def test_a_plan_is_previewed_in_private_and_committed_whole(room):
    await room.begin_at(start())
    ana, before = room.people[0], await room.table()
    preview = last(await room.slash(ana, "plan", steps=PLAN))
    assert preview.ephemeral
    assert "3. Fly to Paris (charter flight, spends 🔵 Chicago)" in words(preview)
    assert room.file_of(preview) != room.file_of(room.table_message())
    assert await room.table() == before
    await press(ana, preview, "Commit")
    state = await room.state()
    assert (state.has_station(c("Paris")), state.count(c("Chicago"), 0), state.actions_left) == (True, 0, 0)
    assert not preview.attachments


async def test_a_plan_names_the_first_step_that_fails_and_never_repeats_what_was_typed(room):
    await room.begin_at(start(hand=["Paris"]))
    preview = last(await room.slash(room.people[0], "plan", steps=PLAN))
    assert "❌ Step 4" in words(preview)
    assert labels(preview) == []
    said = await room.say(room.people[0], "plan", steps="chicago, @everyone **now**")
    assert "❌ Step 2" in said
    assert "everyone" not in said


async def test_a_suggestion_is_adopted_in_one_tap_and_checked_again(room):
    await room.begin_at(start())
    ana, ben = room.people[:2]
    await press(ben, last(await room.slash(ben, "plan", steps=PLAN)), "Suggest")
    assert "The Scientist suggests" in words(room.table_message())
    assert "Medic's turn" in await room.refused(press(ben, room.table_message(), "Adopt"))
    adopt = id_of(room.table_message(), "Adopt")
    await room.slash(ana, "move", city="miami")
    assert "position has changed" in await room.refused(room.send_control(ana, adopt))
    await room.slash(ana, "undo")
    await press(ana, room.table_message(), "Adopt the Scientist's plan")
    assert (await room.state()).has_station(c("Paris"))


async def test_a_step_that_needs_a_hidden_card_shows_as_if_held(room):
    await room.begin_at(start(open_hands=False))
    ana, ben = room.people[:2]
    preview = last(await room.slash(ben, "plan", steps="fly to lima", turn="this"))
    assert "(if held)" in words(preview)
    await press(ben, preview, "Suggest")
    assert "(if held)" in words(room.table_message())
    assert "does not hold Lima" in await room.refused(press(ana, room.table_message(), "Adopt"))


async def test_one_may_plan_ones_own_coming_turn(room):
    await room.begin_at(start())
    preview = last(await room.slash(room.people[1], "plan", steps="chicago, treat, treat", turn="mine"))
    assert "your coming turn as the Scientist" in preview.content
    assert "That leaves 1 action" in words(preview)
    assert labels(preview) == []


async def test_one_consent_covers_a_plan_and_waits_for_everyone_in_it(room):
    await room.begin_at(position(player("Dispatcher"), player("Medic"), player("Scientist")))
    ana, ben, cleo = room.people[:3]
    steps = "medic to chicago, scientist to miami"
    await press(ana, last(await room.slash(ana, "plan", steps=steps)), "Commit")
    assert room.pinged(room.public()[-1]) == [1, 2]
    answer = last(await press(ben, last(await room.slash(ben, "hand")), "Yes"))
    assert "still waits for the Scientist" in answer.content
    await press(cleo, room.table_message(), "Yes")
    assert (await room.state()).pawns[1:] == (c("Chicago"), c("Miami"))


async def test_advice_waits_for_a_goal_and_an_invitation(room):
    await room.begin_at(start(), advice="by-invitation")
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
    assert "The Scientist suggests" in words(room.table_message())


async def test_a_goal_stays_text(room):
    await room.begin_at(start(), advice="by-invitation")
    ana, ben = room.people[:2]
    form = await press(ana, room.table_message(), "State your goal")
    assert f"1 to {GOAL_LIMIT} characters" in await room.refused(ana.submit_modal(form, {"goal": "  "}))
    form, earlier = await press(ana, room.table_message(), "State your goal"), room.table_message()
    await ana.submit_modal(form, {"goal": f"` @everyone {ben.mention}\n# {{role}} \u202e``` ||x||"})
    await room.slash(ben, "board")
    shown = f"`' @everyone {ben.mention} # {{role}} ''' ||x||`"
    assert shown in room.table_message().content
    assert shown in await room.say(ben, "log")
    assert room.pings_after(earlier) == []
    assert not room.table_message().message.mention_everyone


async def test_a_person_alone_gets_hints_and_a_computer_teammate(room):
    ana = room.people[0]
    await room.slash(ana, "pandemic start", prompts="when-it-matters")
    await press(ana, room.table_message(), "Add computer")
    await press(ana, room.table_message(), "Begin")
    while (table := await room.table()).turn < 3:
        hints = last(await room.slash(ana, "hint"))
        assert hints.ephemeral
        if table.consent:
            assert "The computer would say" in hints.content
            await press(ana, room.table_message(), "Yes")
            continue
        assert 1 <= len(set(labels(hints)) - {"…and end my turn"}) <= 3
        answer = last(await press(ana, hints, labels(hints)[0]))
        if "End turn anyway" in labels(answer):
            await press(ana, answer, "End turn anyway")
        assert await room.table() != table
    entries = await room.service.games.log(table)
    assert any(entry.note and entry.note.remark == "why" for entry in entries)
    assert "🤖 computer" in room.table_message().content


async def test_a_table_of_several_opts_in_to_hints_for_windows_and_requests_too(room):
    await room.begin_at(position(player("Medic", hand=["Atlanta"]), player("Scientist", hand=["Forecast"])))
    ana, ben = room.people[:2]
    assert "Hints are off" in await room.refused(room.slash(ana, "hint"))
    await room.slash(ben, "pandemic configure", hints=True)
    assert "not waiting for you" in await room.refused(room.slash(ben, "hint"))
    await room.slash(ana, "share")
    assert "The computer would say" in await room.say(ben, "hint")
    await press(ana, last(await room.slash(ana, "end")), "End turn anyway")
    assert labels(last(await room.slash(ben, "hint")))
    await room.slash(ben, "event forecast")
    hints = last(await room.slash(ben, "hint"))
    await press(ben, hints, "Play hint 1")
    assert (await room.state()).forecaster is None


async def test_a_computer_answers_a_request_a_full_hand_and_a_window_at_once(room):
    hand = ["Lima", "Delhi", "Seoul", "Bogotá", "Tehran", "Osaka", "Government Grant"]
    ana = room.people[0]
    await room.slash(ana, "pandemic start")
    await press(ana, room.table_message(), "Add computer")
    with dealing(position(player("Medic", hand=["Atlanta"]), player("Scientist", hand=hand))):
        await press(ana, room.table_message(), "Begin")

    await room.slash(ana, "share")
    table = await room.table()
    assert [(wait.seat, wait.duty) for wait in table.waits] == [(0, "turn")]
    assert table.view().hand_sizes == (0, 7)

    await press(ana, last(await room.slash(ana, "end")), "End turn anyway")
    assert (await room.table()).turn > 1


async def test_a_plan_finds_a_mentioned_persons_seat_or_lists_the_roles(room):
    await room.begin_at(start(hand=["Atlanta"]))
    ana, ben = room.people[:2]
    assert "Medic or Scientist" in await room.say(ana, "plan", steps="give atlanta to Ben")
    assert "Medic or Scientist" in await room.say(ana, "plan", steps="give atlanta to <@1>")
    assert "Did you mean “treat”?" in await room.say(ana, "plan", steps="treet")
    preview = last(await room.slash(ana, "plan", steps=f"give atlanta to <@{ben.id}>"))
    assert ("Scientist" in words(preview), "❌" in words(preview)) == (True, False)

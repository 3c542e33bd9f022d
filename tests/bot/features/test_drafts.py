"""Plans, drafts and suggestions."""

import pytest

from bot.features.lobby.settings import change_settings
from bot.features.plans.plans import try_plan
from bot.features.turn.travel import go
from bot.host import requests
from engine.world import members
from tests.bot.features.scenes import BLUES, PLAN, SEVEN, before_the_plan, dispatching
from tests.bot.features.table import ANA, BEN, id_of, labels, words
from tests.positions import c, player, position


async def test_a_plan_is_previewed_in_private_and_committed_whole(game):
    await game.begin_at(before_the_plan())
    before = await game.table()
    preview = await game.run(ANA, try_plan, PLAN)
    assert not preview.public
    assert "3. Fly to Paris (charter flight, spends 🔵 Chicago)" in words(preview)
    assert await preview.file.make() != await (await game.table_page()).file.make()
    assert await game.table() == before
    preview = await game.press(ANA, preview, "Commit")
    state = await game.state()
    assert (state.has_station(c("Paris")), state.count(c("Chicago"), 0), state.actions_left) == (True, 0, 0)
    assert "no actions left, in 🔵 Paris" in preview.text


async def test_a_plan_names_the_first_step_that_fails_and_never_repeats_what_was_typed(game):
    await game.begin_at(before_the_plan(hand=["Paris"]))
    preview = await game.run(ANA, try_plan, PLAN)
    assert "❌ Step 4" in words(preview)
    assert labels(preview) == []
    said = await game.say(ANA, try_plan, "chicago, @everyone **now**")
    assert "❌ Step 2" in said
    assert "everyone" not in said


async def test_a_suggestion_is_adopted_in_one_tap_and_checked_again(game):
    await game.begin_at(before_the_plan())
    await game.press(BEN, await game.run(BEN, try_plan, PLAN), "Suggest")
    assert f"The Scientist (<@{BEN}>) suggests" in words(await game.table_page())
    assert "Medic's turn" in await game.refused(game.tap(BEN, "Adopt"))
    adopt = id_of(await game.table_page(), "Adopt")
    await game.run(ANA, go, city=c("Miami"))
    assert "position has changed" in await game.refused(game.send(ANA, adopt))
    await game.run(ANA, requests.Undo())
    await game.tap(ANA, "Adopt the Scientist's plan")
    assert (await game.state()).has_station(c("Paris"))


async def test_a_step_that_needs_a_hidden_card_shows_as_if_held(game):
    await game.begin_at(before_the_plan(open_hands=False))
    preview = await game.run(BEN, try_plan, "fly to lima", turn="this")
    assert "(if held)" in words(preview)
    await game.press(BEN, preview, "Suggest")
    assert "(if held)" in words(await game.table_page())
    assert "does not hold Lima" in await game.refused(game.tap(ANA, "Adopt"))


async def test_one_may_plan_ones_own_coming_turn(game):
    await game.begin_at(before_the_plan())
    preview = await game.run(BEN, try_plan, "chicago, treat, treat", turn="mine")
    assert "your coming turn as the Scientist" in preview.text
    assert "That leaves 1 action" in words(preview)
    assert labels(preview) == ["Keep it", "Show the table"]


async def test_a_plan_finds_a_mentioned_persons_seat_or_lists_the_roles(game):
    await game.begin_at(before_the_plan(hand=["Atlanta"]))
    assert "Medic or Scientist" in await game.say(ANA, try_plan, "give atlanta to Ben")
    assert "Medic or Scientist" in await game.say(ANA, try_plan, "give atlanta to <@1>")
    assert "Did you mean “treat”?" in await game.say(ANA, try_plan, "treet")
    preview = await game.run(ANA, try_plan, f"give atlanta to <@{BEN}>")
    assert ("Scientist" in words(preview), "❌" in words(preview)) == (True, False)


async def test_every_page_of_a_draft_adds_its_step_and_a_step_can_be_taken_off(game):
    hand = [*BLUES[:4], "Airlift", "Government Grant", "Resilient Population"]
    await game.begin_at(position(player("Medic", hand=hand), player("Scientist"), infection_discard=["Lima"]))
    page = await game.choose(ANA, await game.table_page(), "More", "Draft")
    for entry, menu, city in [
        ("Fly or go far", "🔵 blue", "Essen"),
        ("Government Grant", "♦️ red", "Tokyo"),
        ("Resilient Population", "⭐ yellow", "Lima"),
        ("Airlift the Medic", "🔳 black", "Cairo"),
    ]:
        page = await (
            game.press(ANA, page, entry) if "Fly" in entry else game.choose(ANA, page, "Then", entry)
        )
        page = await game.choose(ANA, page, menu, city)
        if "Which way" in page.text:
            page = await game.choose(ANA, page, "Choose the way", "1 action")
    page = await game.press(ANA, page, "Step back")
    page = await game.press(ANA, page, "Commit this plan")
    state = await game.state()
    assert (state.pawns[0], state.has_station(c("Tokyo")), state.infection_discard) == (c("Essen"), True, b"")
    assert "End turn" in labels(page)


async def test_end_turns_warning_comes_before_the_request_goes_out(game):
    await game.begin_at(dispatching())
    plan = await game.run(ANA, try_plan, "move medic to chicago")
    warning = await game.press(ANA, plan, "…and end my turn")
    assert ("you have 3 left" in warning.text, (await game.table()).consent) == (True, None)
    await game.press(ANA, warning, "End turn anyway")
    await game.tap(BEN, "Yes")
    assert (await game.table()).turn == 2


async def test_a_suggestion_and_a_hint_can_end_the_turn(game):
    await game.begin_at(dispatching())
    await game.run(ANA, change_settings, {"hints": True})
    await game.press(BEN, await game.run(BEN, try_plan, "treat, treat, chicago, montreal"), "Suggest")
    await game.tap(ANA, "…and end my turn")
    assert (await game.table()).turn == 2
    hints = await game.tap(BEN, "Hint")
    await game.send(BEN, hints.controls[1]["custom_id"])
    table = await game.table()
    assert table.turn == 3 or table.consent.then_end


@pytest.mark.parametrize("open_hands", [True, False])
async def test_a_draft_that_takes_an_eighth_card_discards_and_goes_on_with_one_request(game, open_hands):
    seats = player("Medic", hand=SEVEN), player("Scientist", hand=["Atlanta"])
    await game.begin_at(position(*seats, cubes={"Atlanta": 1}, open_hands=open_hands))
    page = await game.choose(ANA, await game.table_page(), "More", "Draft")
    page = await game.press(ANA, page, "Take")
    page = await game.press(ANA, page, "Discard ⭐ Lima")
    page = await game.press(ANA, page, "Treat")
    page = await game.choose(ANA, page, "Go to", "Los Angeles")
    await game.press(ANA, page, "…and end my turn")
    assert (await game.state()).hands[0].bit_count() == 7
    assert not (await game.state()).player_discard
    await game.tap(BEN, "Yes")
    state = await game.state()
    assert (state.step, state.pawns[0], members(state.player_discard)) == (
        "infect",
        c("Los Angeles"),
        [c("Lima")],
    )
    assert state.hands[0] >> c("Atlanta") & 1


async def test_a_suggested_eighth_card_is_adopted_with_its_discard(game):
    await game.begin_at(position(player("Medic", hand=SEVEN), player("Scientist", hand=["Atlanta"])))
    plan = await game.run(BEN, try_plan, "take atlanta, discard lima, miami", turn="this")
    await game.press(BEN, plan, "Suggest")
    await game.tap(ANA, "Adopt")
    state = await game.state()
    assert (state.pawns[0], state.hands[1], members(state.player_discard)) == (c("Miami"), 0, [c("Lima")])


async def test_a_suggestion_means_the_cities_that_were_previewed_or_lapses(game):
    await game.begin_at(position(player("Operations Expert", "Chicago"), player("Medic")))
    late = await game.run(BEN, try_plan, "build")
    await game.press(BEN, await game.run(BEN, try_plan, "build"), "Suggest")
    await game.run(ANA, go, city=c("Montreal"))
    assert not [label for label in labels(await game.table_page()) if label.startswith("Adopt")]
    assert "moved on" in words(await game.press(BEN, late, "Suggest"))


@pytest.mark.parametrize(
    ("plan", "left"),
    [("cure blue keeping chicago", ["Chicago"]), ("cure blue, fly to chicago", []), ("cure blue", ["Milan"])],
)
async def test_a_suggested_cure_spares_what_it_keeps_and_its_holder_chooses_the_rest(game, plan, left):
    await game.begin_at(position(player("Medic", hand=BLUES), player("Scientist"), open_hands=False))
    await game.press(BEN, await game.run(BEN, try_plan, plan, turn="this"), "Suggest")
    ways = await game.tap(ANA, "Adopt")
    assert bool(words(ways)) == (plan == "cure blue")
    if words(ways):
        unchosen = await game.refused(game.run(ANA, requests.Adopt((await game.table()).serial)))
        assert unchosen.split("**")[1] in labels(await game.table_page())
        await game.press(ANA, ways, next(label for label in labels(ways) if "Milan" not in label))
    state = await game.state()
    assert (state.is_cured(0), members(state.hands[0])) == (True, list(map(c, left)))

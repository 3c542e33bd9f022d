"""A draft outlives what does not touch it, and comes back from a request."""

import pytest

from bot.features.drafts.drafting import draft
from bot.features.plans.plans import try_plan
from bot.features.prepared.summary import prepared_buttons
from bot.host import requests
from engine import moves
from tests.bot.features.table import ANA, BEN, CLEO, labels, options, words
from tests.positions import c, player, position

SEVEN = ["Airlift", "One Quiet Night", "Lima", "Cairo", "Seoul", "Essen", "Lagos"]
GRANT = requests.Play((moves.GovernmentGrant(1, c("Tokyo")),))


async def begin(game, hand=("Atlanta",), **options):
    events = [card for card in ("Airlift", "Government Grant", "Forecast") if card not in hand]
    players = player("Scientist", hand=hand), player("Researcher", hand=["Paris", *events]), player("Medic")
    await game.begin_at(position(*players, cubes={"Atlanta": 3, "Washington": 2}), **options)


async def test_an_event_that_touches_none_of_it_leaves_a_draft_standing(game):
    await begin(game)
    page = await game.press(ANA, await game.run(ANA, draft), "Treat")
    await game.submit(BEN, GRANT)
    page = await game.choose(ANA, page, "Go to", "Chicago")
    await game.submit(BEN, requests.Undo())
    await game.submit(BEN, requests.Play((moves.Airlift(1, 1, c("Lima")),)))
    await game.press(ANA, page, "Commit")
    state = await game.state()
    assert (state.count(c("Atlanta"), 0), state.pawns[0]) == (2, c("Chicago"))


async def test_so_does_a_teammates_draft_of_a_suggestion(game):
    await begin(game)
    page = await game.run(CLEO, try_plan, "washington, treat", "this")
    await game.submit(BEN, GRANT)
    await game.press(CLEO, page, "Suggest")
    assert len((await game.table()).shown_suggestions) == 1


async def test_a_draft_waits_for_a_forecast(game):
    await begin(game)
    page = await game.press(ANA, await game.run(ANA, draft), "Treat")
    await game.submit(BEN, requests.Play((moves.Forecast(1),)))
    page = await game.choose(ANA, page, "Go to", "Chicago")
    await game.submit(BEN, requests.Play((moves.Arrange(tuple((await game.state()).infection_deck[:6])),)))
    assert "2. Drive to Chicago" in words(await game.press(ANA, page, "Try again"))


async def test_a_draft_that_would_treat_another_city_is_refused(game):
    await begin(game, consent="standing")
    page = await game.run(ANA, try_plan, "treat")
    await game.submit(BEN, requests.Play((moves.Airlift(1, 0, c("Washington")),)))
    assert "moved on" in await game.refused(game.press(ANA, page, "Commit"))


async def test_a_draft_is_played_once_and_only_in_its_own_turn(game):
    await game.begin_at(position(cubes={"Atlanta": 3}, infections=["Lima", "Cairo", "Seoul", "Lagos"]))
    page = await game.run(ANA, try_plan, "treat")
    await game.press(ANA, page, "Commit")
    assert "moved on" in await game.refused(game.press(ANA, page, "Commit"))
    await game.end_turn(ANA)
    await game.end_turn(BEN)
    assert "moved on" in await game.refused(game.press(ANA, page, "Commit"))


async def test_end_turns_warnings_are_shown_again_once_the_game_has_moved(game):
    await begin(game)
    warning = await game.press(ANA, await game.run(ANA, try_plan, "treat"), "…and end")
    await game.submit(BEN, GRANT)
    assert "Unused actions" in await game.refused(game.press(ANA, warning, "End turn anyway"))


@pytest.mark.parametrize(
    ("user", "end"), [(CLEO, requests.Answer(1, yes=False)), (ANA, requests.Withdraw(1)), (BEN, GRANT)]
)
async def test_a_draft_comes_back_to_its_author_until_they_act(game, user, end):
    await begin(game)
    await game.press(ANA, await game.run(ANA, try_plan, "treat, give atlanta to medic"), "Commit")
    await game.submit(user, end)
    assert [button.label for button in prepared_buttons(await game.table(), ANA)] == ["Change my draft"]
    page = await game.run(ANA, draft)
    assert "2. Give" in words(page)
    assert "Give" not in words(await game.run(BEN, draft))
    page = await game.press(ANA, page, "Step back")
    assert "Treat" not in words(await game.press(ANA, page, "Step back"))
    await game.press(ANA, page, "Commit")
    assert prepared_buttons(await game.table(), ANA) == []


async def test_withdrawing_leads_back_to_the_draft(game):
    await begin(game)
    await game.press(ANA, await game.run(ANA, try_plan, "give atlanta to medic"), "Commit")
    page = await game.press(ANA, await game.tap(ANA, "Withdraw"), "Change my draft")
    assert "Send the request" in labels(page)


async def test_it_does_not_come_back_to_whoever_takes_the_seat(game):
    await begin(game)
    await game.press(ANA, await game.run(ANA, try_plan, "give atlanta to medic"), "Commit")
    await game.submit(ANA, requests.Leave(BEN))
    assert prepared_buttons(await game.table(), BEN) == []


async def test_an_event_can_take_the_place_of_the_eighth_cards_discard(game):
    await begin(game, SEVEN, consent="standing")
    assert "❌" not in words(await game.run(ANA, try_plan, "take paris from researcher, quiet night, treat"))
    page = await game.press(ANA, await game.run(ANA, draft), "Take")
    assert "Play One Quiet Night" in options(page, "…or play an Event")
    page = await game.choose(ANA, page, "…or play an Event", "Airlift the Scientist")
    page = await game.choose(ANA, page, "🔵", "Washington")
    await game.press(ANA, await game.press(ANA, page, "Treat"), "Commit")
    state = await game.state()
    assert (state.phase, state.hands[0].bit_count(), state.count(c("Washington"), 0)) == ("actions", 7, 1)

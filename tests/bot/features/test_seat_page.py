"""My hand: a whole turn on one page, and deeds."""

import pytest

from bot.features.lobby.lobby import start_lobby
from bot.host import requests
from bot.host.lobby import own_options
from engine.world import BLUE
from tests.bot.features.table import ANA, BEN, CLEO, labels, options, words
from tests.positions import c, player, position

BLUES = ["Chicago", "Essen", "London", "Madrid", "Milan"]


async def test_a_turn_with_an_event_and_a_discard_never_leaves_the_page(game):
    hand = [*BLUES[:4], "Lima", "Tokyo", "One Quiet Night"]
    cubes, draws = {"Miami": 3}, ["Cairo", "Delhi"]
    await game.begin_at(
        position(player("Researcher", hand=hand), player("Medic"), cubes=cubes, draws=draws, open_hands=False)
    )
    page = await game.tap(ANA, "My hand")
    assert "Lima" in words(page) and "Lima" not in words(await game.table_page())
    assert await page.file.make() != await (await game.table_page()).file.make()
    page = await game.choose(ANA, page, "Go and", "Miami: treat ×3")
    assert page.text == "**It is your turn:** no actions left, in ⭐ Miami."
    page = await game.press(ANA, await game.press(ANA, page, "Play One Quiet Night"), "End turn")
    assert "drew 🔳 Cairo and 🔳 Delhi" in page.text
    page = await game.press(ANA, page, "Discard ♦️ Tokyo")
    assert page.seat_of == ANA and f"Waiting for the Medic (<@{BEN}>)" in page.text
    assert not {"End turn", "Undo", "Fly or go far…"} & set(labels(page))


async def test_it_tells_what_happened_since_their_last_move(game):
    await game.begin_at(position(player("Scientist"), player("Researcher"), cubes={"Miami": 1, "Chicago": 1}))
    for user, city in ((ANA, "Miami"), (BEN, "Chicago")):
        await game.choose(user, await game.table_page(), "Go to", city)
        await game.submit(user, requests.EndTurn(True))
    news = (await game.tap(ANA, "My hand")).text
    assert "drove to Chicago" in news and "drove to Miami" not in news


async def test_an_old_page_brings_itself_up_to_date_and_a_question_leads_back(game):
    await game.begin_at(position(cubes={"Atlanta": 3}))
    old = await game.tap(ANA, "My hand")
    await game.tap(ANA, "Treat")
    page = await game.press(ANA, old, "Treat")
    assert (page.seat_of, (await game.state()).count(c("Atlanta"), BLUE)) == (ANA, 2)
    for question in (await game.press(ANA, page, "End turn"), await game.choose(ANA, page, "More", "Piles")):
        assert (await game.press(ANA, question, "My hand")).seat_of == ANA


async def test_deeds_put_the_worst_city_first_and_name_every_card_that_they_spend(game):
    hand = [*BLUES, "Tokyo"]
    cubes = {"Miami": 3, "Washington": 1, "Tokyo": 2}
    await game.begin_at(
        position(player("Researcher", "Washington", hand), player("Medic", "Lima"), cubes=cubes)
    )
    page = await game.table_page()
    assert labels(page)[2].startswith("⭐ Miami: treat")
    details = {each["label"]: each["description"] for each in page.controls[0]["options"]}
    assert next(iter(details)) == "🔵 Atlanta: cure 🔵 blue"
    assert "spends Chicago, Essen, London, Madrid and Milan" in details["🔵 Atlanta: cure 🔵 blue"]
    assert "3 actions, spends Tokyo" in details["♦️ Tokyo: fly and treat ×2"]
    assert "spends Chicago" in details["🔵 Chicago: build"]
    await game.choose(ANA, page, "Go and", "cure")
    assert (await game.state()).is_cured(BLUE)


@pytest.mark.parametrize(("hand", "offered"), [(["Paris", "Tokyo"], True), (["Lima", "Tokyo"], False)])
async def test_private_cards_bring_controls_only_to_their_holder(game, hand, offered):
    await game.begin_at(position(player("Medic", "Paris", hand), player("Scientist"), open_hands=False))
    table, own = await game.table_page(), await game.tap(ANA, "My hand")
    assert ("Build with Paris" in labels(own)) == offered
    assert not any("Build" in label or "Cure" in label for label in labels(table))
    assert any("fly" in each for each in options(own, "Go and")) and "Go and…" not in labels(table)


async def test_each_suggestion_can_end_the_turn(game):
    await game.begin_at(position(player("Medic"), player("Scientist"), player("Researcher")))
    for user, city in ((BEN, "Miami"), (CLEO, "Chicago")):
        draft = await game.press(user, await game.tap(user, "My hand"), "Suggest a plan")
        await game.press(user, await game.choose(user, draft, "Go to", city), "Suggest this plan")
    assert labels(await game.table_page()).count("…and end my turn") == 2


@pytest.mark.parametrize(("chosen", "is_open"), [({}, True), ({"hands": "private"}, False)])
async def test_alone_with_computers_hands_are_open_unless_chosen(game, chosen, is_open):
    await game.run(ANA, start_lobby, {"difficulty": "heroic"} | chosen)
    await game.tap(ANA, "Add computer")
    assert ("Open hands" in words(await game.table_page())) == is_open
    await game.tap(ANA, "Begin")
    assert (await game.state()).open_hands == is_open
    assert own_options(await game.table()).hands == chosen.get("hands")


async def test_a_standing_pass_on_the_table_leaves_no_receipt(game):
    await game.begin_at(position(player("Scientist"), player("Medic", hand=["Airlift"])))
    await game.end_turn(ANA)
    answer = await game.tap(BEN, "Pass until it matters")
    assert (answer.reply.page, (await game.table()).turn) == (None, 2)


async def test_end_turn_opens_a_private_hand_even_if_a_teammate_holds_up_the_draw(game):
    seats = player("Scientist", hand=[*BLUES, "Lima"]), player("Medic", hand=["Airlift"])
    await game.begin_at(position(*seats, draws=["Cairo", "Delhi"], open_hands=False))
    page = await game.press(ANA, await game.tap(ANA, "End turn"), "End turn anyway")
    assert page.seat_of == ANA and "Cairo" not in words(page)
    await game.submit(BEN, requests.Pass())
    page = await game.tap(ANA, "Discard…")
    assert page.seat_of == ANA and "Discard 🔳 Cairo" in labels(page)


@pytest.mark.parametrize(("card", "later"), [("Airlift", "Lima"), ("Lima", "Airlift")])
async def test_a_private_table_offers_the_pass_with_end_turn_whatever_is_held(game, card, later):
    seats = player("Scientist", hand=[card, "Tokyo"]), player("Medic")
    await game.begin_at(position(*seats, draws=["Cairo", "Delhi", later], open_hands=False))
    await game.choose(ANA, await game.table_page(), "Go to", "4 actions")
    page = await game.tap(ANA, "…and pass until it matters")
    assert (page.seat_of, (await game.table()).turn) == (ANA, 2)


async def test_the_last_end_turn_leaves_the_page_and_no_receipt(game):
    await game.begin_at(position(player("Scientist"), player("Medic"), deck_size=0))
    page = await game.press(ANA, await game.tap(ANA, "My hand"), "End turn")
    page = await game.press(ANA, page, "End turn anyway")
    assert page.seat_of == ANA and page.text.endswith("The game is finished.")
    assert "ended their turn" not in page.text and not page.rows


async def test_an_airlift_begins_with_its_holder_and_a_grant_with_the_pawns(game):
    seats = player("Scientist", "Lima", ["Airlift", "Government Grant"]), player("Medic")
    await game.begin_at(position(*seats))
    page = await game.press(ANA, await game.tap(ANA, "My hand"), "Play Government Grant")
    assert "⭐ Lima" in labels(page) and "🔵 Atlanta" not in labels(page)
    page = await game.press(ANA, await game.press(ANA, page, "⭐ Lima"), "Play Airlift")
    assert (await game.state()).stations >> c("Lima") & 1 and "the Scientist land" in page.text
    other = await game.press(ANA, page, "Airlift the Medic")
    assert "the Medic land" in other.text and "Airlift the Scientist…" in labels(other)
    await game.choose(ANA, page, "♦️ red", "Tokyo")
    assert (await game.state()).pawns == (c("Tokyo"), c("Atlanta"))


async def test_going_to_share_a_citys_card_is_a_button(game):
    await game.begin_at(position(player("Scientist", hand=["Miami"]), player("Medic", "Miami")))
    draft = await game.tap(ANA, "⭐ Miami: give the card")
    await game.press(ANA, draft, "Send the request")
    await game.tap(BEN, "Yes")
    assert (await game.state()).hands == (0, 1 << c("Miami"))

"""The computer as a teammate: it heeds claims, says what it needs, remembers a no and weighs suggestions."""

import pytest
from msgspec.structs import replace

from engine import moves
from engine.advisor.declined import refusal, still_holds
from engine.advisor.need_routes import way
from engine.advisor.player import Advice, Reason, advise, objection
from engine.advisor.player.needs import need
from engine.advisor.player.table_talk import claim_worth, goes_against
from engine.advisor.player.weighing import weigh
from engine.advisor.talk import Claim, Errand, Intention, Need, Talk
from engine.advisor.why import Why
from engine.pieces import Role
from engine.rules import apply_all
from engine.turn import pass_turn
from engine.view import view
from engine.world import ALL_CITIES, BLACK, BLUE, YELLOW
from render.reasons import explained
from render.talk import needed as in_words
from tests.positions import c, player, position

BLUES = ["Chicago", "Essen", "London", "Madrid"]
LAST_CURE = {"cured": ["yellow", "black", "red"]}


def turn(state, *claims, **talk):
    """The first seat's advice, and where it leads."""
    (advice,) = advise(view(state, 0), talk=Talk(claims, **talk))
    return advice, apply_all(state, advice.moves)


def in_full(state, advice):
    return explained(state, advice.why)


def holds(state, seat, card):
    return bool(state.hands[seat] >> c(card) & 1)


def test_a_claimed_color_is_brought_to_its_collector():
    state = position(player("Scientist", "Miami", ["Miami", "Lagos"]), player("Medic", "Miami", ["Lima"]))
    assert holds(turn(state)[1], 0, "Miami")
    advice, after = turn(state, Claim("collect", 1, YELLOW))
    assert holds(after, 1, "Miami")
    assert "bring the Medic closer to the ⭐ yellow cure" in in_full(state, advice)


def test_it_comes_to_a_meeting():
    state = position(player("Medic"), player("Scientist", "Lima"), cubes={"Essen": 1, "London": 1})
    assert turn(state)[1].pawns[0] != c("Santiago")
    advice, after = turn(state, Claim("meet", 1, c("Santiago"), 0))
    assert after.pawns[0] == c("Santiago")
    assert "meet the Scientist in Santiago" in in_full(state, advice)


def test_it_keeps_a_card_that_it_would_have_discarded():
    hand = ["Paris", "Essen", "Lima", "Lagos", "Cairo", "Delhi", "Tokyo", "Osaka"]
    state = position(player("Medic", hand=hand[:6]), player("Scientist"), draws=hand[6:])
    state = apply_all(state, [moves.Draw()])
    (discard,) = turn(state)[0].moves
    assert turn(state, Claim("keep", 1, discard.card, 0))[1].hands[0] >> discard.card & 1


def test_it_lets_nobody_else_take_a_card_that_it_keeps():
    state = position(player("Medic"), player("Dispatcher", hand=["Atlanta"]), player("Scientist", "Lima"))
    take, keep = [moves.Take(c("Atlanta"), 1)], Claim("keep", 2, c("Atlanta"), 1)
    assert objection(view(state, 1), take) is None
    assert objection(view(state, 1), take, talk=Talk((keep,))) == "claimed"


def test_it_leaves_a_city_to_whoever_claims_it():
    state = position(player("Medic"), player("Scientist"), cubes={"Miami": 2, "Chicago": 2})
    assert turn(state)[1].count(c("Miami"), YELLOW) == 0 or turn(state)[1].count(c("Chicago"), BLUE) == 0
    for city in ("Miami", "Chicago"):
        after = turn(state, Claim("leave", 1, c(city)))[1]
        assert after.count(c(city), YELLOW) + after.count(c(city), BLUE) == 2


def test_it_goes_against_a_claim_to_save_the_game_and_says_so():
    state = position(player("Medic", "Cairo"), player("Scientist"), cubes={"Cairo": 3}, outbreaks=7)
    cairo_is_next = replace(view(state, 0), layers=(1 << c("Cairo"), ALL_CITIES ^ 1 << c("Cairo")))
    (advice,) = advise(cairo_is_next, talk=Talk((Claim("leave", 1, c("Cairo")),)))
    assert moves.Treat(BLACK) in advice.moves
    assert in_full(state, advice).startswith("to keep Cairo from breaking out")
    assert in_full(state, advice).endswith(", despite the Scientist’s claim to Cairo")


def waiting_with_the_last_card():
    return position(player("Scientist", hand=BLUES[1:]), player("Medic", "Chicago", ["Chicago"]), **LAST_CURE)


def test_it_needs_the_person_to_fetch_the_card_that_wins():
    state = waiting_with_the_last_card()
    needed = need(view(state, None), frozenset({1}))
    assert Errand("take", c("Chicago"), 1, (c("Chicago"),)) in needed.errands
    assert apply_all(state, way(view(state, None), needed).moves).ending == "won"


def test_it_needs_the_person_where_it_has_promised_to_bring_a_card():
    people = (
        player("Scientist", "Istanbul", ["Cairo", "Delhi", "Tehran"]),
        player("Medic", "Karachi", ["Mumbai"]),
    )
    state = position(*people, cured=["blue", "yellow", "red"], stations=["Atlanta", "Delhi"], deck_size=6)
    talk = Talk(intentions=(Intention("hand over", c("Mumbai"), 0),))
    (errand,) = need(view(state, None), frozenset({1}), talk=talk).errands
    assert errand == Errand("meet", c("Mumbai"), 1, (c("Mumbai"),))


def test_the_line_names_every_deed_of_a_win_on_the_next_turn():
    state = position(
        player("Dispatcher", "Bangkok", ["Bangkok"]),
        player("Medic", "Lima", ["Beijing", "Jakarta", "Shanghai"]),
        player("Researcher", "Paris", ["Manila"]),
        cured=["blue", "yellow", "black"],
        stations=["Paris", "Manila"],
        deck_size=2,
    )
    seen = view(state, None)
    after = pass_turn(apply_all(state, way(seen, need(seen, frozenset({1, 2}))).moves), [])[0]
    assert apply_all(after, advise(view(after, 1))[0].moves).ending == "won"


def test_a_win_on_this_turn_is_named_whole_though_it_takes_three_deeds():
    seats = player("Scientist", "Paris", ["Paris", "Lima", "Lagos"]), player("Medic", "Paris", ["Cairo"])
    state = position(
        *seats,
        player("Researcher", "Paris", ["Miami", "Bogotá"]),
        cured=["blue", "black", "red"],
        deck_size=0,
    )
    needed = need(view(state, None), frozenset({1, 2}))
    assert sorted(errand.deed for errand in needed.errands) == ["build", "cure", "take"]
    assert apply_all(state, way(view(state, None), needed).moves).ending == "won"


def test_the_dispatchers_way_to_share_brings_both_pawns():
    state = position(player("Dispatcher", hand=["Miami"]), player("Medic", "Tokyo"))
    found = way(view(state, None), Need((Errand("give", c("Miami"), 1, (c("Miami"),)),)))
    assert (len(found.moves), holds(apply_all(state, found.moves), 1, "Miami")) == (3, True)


def test_a_pawn_is_fetched_for_a_stated_purpose():
    state = position(
        player("Dispatcher"),
        player("Scientist", "Sydney", BLUES),
        **LAST_CURE,
        deck_size=2,
        stations=["Cairo"],
    )
    seen = view(state, None)
    assert in_words(seen, need(seen, frozenset({1})).errands).startswith("bring the Scientist to ")
    both = [Errand("fetch", c("Lima"), seat, (c("Lima"),)) for seat in (0, 1)]
    assert in_words(seen, both) == "bring the Dispatcher and the Scientist to Lima, to share ⭐ Lima"
    assert in_words(seen, [both[1], replace(both[1], deed="take")]) == (
        "bring the Scientist to Lima, then take ⭐ Lima from the Scientist in Lima"
    )
    cure = Errand("fetch", c("Cairo"), 1, tuple(map(c, BLUES)))
    assert in_words(seen, [cure]) == "bring the Scientist to Cairo, to cure 🔵 blue there"


def test_it_needs_nothing_of_a_turn_on_which_nothing_hangs():
    assert need(view(position(player("Scientist"), player("Medic")), None), frozenset({1})) is None


def test_a_refused_card_is_not_asked_for_again_until_the_hand_has_changed():
    def table(hand):
        return position(player("Scientist", hand=hand), player("Medic", hand=["Atlanta"]), **LAST_CURE)

    state, take = table(BLUES[:2]), moves.Take(c("Atlanta"), 1)
    assert take in turn(state)[0].moves
    (no,) = refusal(view(state, None), 1, 0, [take])
    assert take not in turn(state, noes=(no,))[0].moves
    assert still_holds(no, view(table([*BLUES[:2], "Lima"]), None))
    assert not still_holds(no, view(table(BLUES[:3]), None))


def test_an_intention_that_it_cannot_keep_is_withdrawn_aloud():
    state = position(player("Medic"), player("Scientist"), player_discard=["Mumbai"])
    advice, _ = turn(state, intentions=(Intention("hand over", c("Mumbai"), 1),))
    assert "drops its plan to get the Mumbai card to the Scientist, since the card is gone" in in_full(
        state, advice
    )
    assert not any(each.subject == c("Mumbai") for each in advice.intentions)


def test_a_foreseen_win_stands_until_its_turn_and_is_then_withdrawn_aloud():
    state = position(player("Medic"), player("Scientist", hand=BLUES), **LAST_CURE)
    (win,) = (each for each in turn(state)[0].intentions if each.aim == "win")
    assert win.subject == view(state, 0).turns_left - 1
    spoiled = position(player("Medic"), player("Scientist"), deck_size=10)
    left = view(spoiled, 0).turns_left
    ahead, due = (turn(spoiled, intentions=(replace(win, subject=at),))[0] for at in (left - 1, left))
    assert (ahead.withdrawn, ahead.intentions[0].aim) == ((), "win")
    assert in_full(spoiled, due).endswith("(its earlier plan to win fell through)")


def test_a_meeting_elsewhere_is_not_called_the_one_that_was_asked_for():
    state = position(player("Medic", "Miami", ["Miami"]), player("Scientist", "Miami", ["Lima", "Lagos"]))
    advice, after = turn(state, Claim("meet", 1, c("Sydney"), 0), Claim("collect", 1, YELLOW))
    assert holds(after, 1, "Miami")
    assert ("Sydney" in in_full(state, advice)) <= (after.pawns[0] == c("Sydney"))


def test_a_trade_here_is_worth_nothing_to_a_meeting_elsewhere():
    state = position(player("Scientist", hand=BLUES), player("Researcher", hand=["Lima", "Lagos", "Cairo"]))
    claim, seen = Claim("meet", 1, c("Sydney"), 0), view(state, 0)
    traded = apply_all(state, [moves.Take(c("Lima"), 1)])
    assert claim_worth(claim, seen, traded) == claim_worth(claim, seen, state)
    assert goes_against(claim, seen, traded)


@pytest.mark.parametrize("city", ["Sydney", "Santiago", "Karachi", "Paris"])
@pytest.mark.parametrize("spent", [0, 2])
def test_called_away_from_cards_that_it_could_take_it_goes_or_says_why_not(city, spent):
    state = position(player("Scientist", hand=BLUES), player("Researcher", hand=["Lima", "Lagos", "Cairo"]))
    state, claim = replace(state, actions_left=4 - spent), Claim("meet", 1, c(city), 0)
    advice, after = turn(state, claim)
    nearer = claim_worth(claim, view(state, 0), after) > claim_worth(claim, view(state, 0), state)
    assert nearer or (advice.against == (claim,) and advice.reasons)
    assert after.pawns[0] != state.pawns[0] or after.is_cured(BLUE)
    assert after.is_cured(BLUE) or all(holds(after, 0, card) for card in BLUES)


def test_two_reasons_that_differ_only_in_color_are_one_clause():
    reasons = tuple(Reason("collect", color, role=Role("Medic")) for color in (BLUE, YELLOW))
    said = in_full(position(player("Medic"), player("Scientist")), Advice((), reasons))
    assert said == "to bring the Medic closer to the 🔵 blue and ⭐ yellow cures"


def test_an_intention_is_either_pursued_or_withdrawn():
    intention = Intention("approach", c("Cairo"), 0)
    calm = position(player("Medic"), player("Scientist"), cubes={"Cairo": 3})
    advice, _ = turn(calm, intentions=(intention,))
    assert not advice.withdrawn
    chain = {"Cairo": 2, "Lima": 3, "Bogotá": 3, "Santiago": 3}
    urgent = position(player("Medic"), player("Scientist"), cubes=chain, outbreaks=7)
    advice, _ = turn(urgent, intentions=(Intention("approach", c("Cairo"), 0),))
    assert "drops its plan to get within reach of Cairo" in in_full(urgent, advice)


@pytest.mark.parametrize(("city", "taken"), [("Washington", True), ("Miami", False)])
def test_a_suggestion_is_taken_unless_it_is_clearly_worse(city, taken):
    chain = {"Washington": 3, "Montréal": 3, "New York": 3}
    state = position(player("Medic"), player("Scientist"), cubes=chain, outbreaks=6)
    away = [moves.Drive(0, c(each)) for each in ("Bogotá", "Lima", "Santiago")] * (not taken)
    verdict = weigh(view(state, 0), turn(state)[0].moves, [moves.Drive(0, c(city)), *away])
    assert verdict.taken == taken
    assert taken or "from breaking out" in explained(state, Why(verdict.advice.reasons, no="own-plan"))

import json
import re
from contextlib import suppress
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.players.random_moves import treating_game
from engine import moves as m
from engine.advisor.plan import PLAN_LIMIT, coming_turn, preview, rehearse
from engine.names import CITY
from engine.parsing.plan_grammar import Intent, read
from engine.pieces import Role
from engine.refusal import IllegalMove, Refusal
from engine.rules import apply, apply_all
from engine.view import view
from engine.world import BLUE, RED, YELLOW
from tests.positions import c, player, position
from tests.seeded import seeded

BLUES = ["Chicago", "Essen", "London", "Madrid", "New York", "Paris"]
ATLANTA, CHICAGO, PARIS, LIMA = map(c, ["Atlanta", "Chicago", "Paris", "Lima"])
LA, TO_WASHINGTON = c("Los Angeles"), m.Drive(0, c("Washington"))
EVENTS = ["Airlift", "Government Grant", "One Quiet Night", "Resilient Population"]


def table(role="Researcher", hand=("Chicago", "Paris"), mate=("Atlanta",), **start):
    start = {"cubes": {"Atlanta": 3, "Chicago": 1}} | start
    return position(player(role, hand=hand), player("Medic", hand=mate), **start)


def planned(state, text, seat=0):
    result = preview(view(state, seat), text)
    assert result.failure is None
    return result.moves


def cure(*names):
    return m.Cure(tuple(map(c, names)))


@pytest.mark.parametrize(
    "text",
    [
        "chicago, treat, fly to paris, build",
        "Go to Chicago; treat blue; charter to Paris; build a research station; end turn",
        "drive to chi then treat and then fly paris and build, end",
        "CHICAGO -> treat → fly to Páris => build here.",
        "first chicago - treat here / next fly to paris, finally build with the paris card",
        "go to chicago to treat and fly to paris build",
        "chicago\ntreat\nparis by charter\nbuild in paris\n",
        "1. chicago 2. treat 1 blue cube 3. go to paris with the Chicago card 4. build",
        "I'll move to Chicago. Treat Chicago. Take a charter flight to Paris & build",
        "chicago, treat 🔵, fly to Parigi, build research center",
        "🔵 Chicago, treat 🔵 blue, fly to 🔵 Paris and build a new lab",
    ],
)
def test_one_plan_as_people_type_it(text):
    assert planned(table(), text) == (
        m.Drive(0, CHICAGO),
        m.Treat(BLUE),
        m.CharterFlight(0, PARIS),
        m.Build(),
    )


@pytest.mark.parametrize(
    ("state", "text", "expected"),
    [
        (table(), "sf", [m.Drive(0, CHICAGO), m.Drive(0, c("San Francisco"))]),
        (table(cubes={"Washington": 1}), "go to washington d.c., treat", [TO_WASHINGTON, m.Treat(BLUE)]),
        (table(cubes={"Washington": 1}), "Washington, D.C. Treat.", [TO_WASHINGTON, m.Treat(BLUE)]),
        (table(), "Washington, D. C., N.Y.C.", [TO_WASHINGTON, m.Drive(0, c("New York"))]),
        (table(), "washington, dc", [TO_WASHINGTON]),
        (table(), "chicago, L.A.", [m.Drive(0, CHICAGO), m.Drive(0, LA)]),
        (table(), "chicago, L A, S.F.", [m.Drive(0, CHICAGO), m.Drive(0, LA), m.Drive(0, c("SF"))]),
        (
            table(hand=["Atlanta", "Los Angeles"], mate=[]),
            "fly to L.A. with Atlanta",
            [m.CharterFlight(0, LA)],
        ),
        (table(hand=["Los Angeles"]), "give L.A. to the Medic", [m.Give(LA, 1)]),
        (table(hand=["Moscow"]), "fly to Moskau", [m.DirectFlight(0, c("Moscow"))]),
        (table(cubes={"Atlanta": {"blue": 1, "red": 1}}), "treat 🔴", [m.Treat(RED)]),
        (table(hand=EVENTS), "govt. grant in Lima", [m.GovernmentGrant(0, LIMA)]),
        (table(), "fly to paris", [m.DirectFlight(0, PARIS)]),
        (table(), "direct flight to paris", [m.DirectFlight(0, PARIS)]),
        (table(stations=["Atlanta", "Paris"]), "fly to paris", [m.ShuttleFlight(0, PARIS)]),
        (
            table(stations=["Atlanta", "St. Petersburg"]),
            "shuttle St. Petersburg",
            [m.ShuttleFlight(0, c("St"))],
        ),
        (table(), "chicago and sf", [m.Drive(0, CHICAGO), m.Drive(0, c("San Francisco"))]),
        (
            table(cubes={"Atlanta": {"blue": 1, "yellow": 1}}),
            "treat yellow and blue",
            [m.Treat(YELLOW), m.Treat(BLUE)],
        ),
        (table(), "treat x2", [m.Treat(BLUE)] * 2),
        (table(), "treat blue twice", [m.Treat(BLUE)] * 2),
        (table(), "treat ×2", [m.Treat(BLUE)] * 2),
        (table(), "treat three times", [m.Treat(BLUE)] * 3),
        (table(), "treat all", [m.Treat(BLUE)] * 3),
        (table(cured=["blue"], cubes={"Atlanta": {"yellow": 1}}), "treat", [m.Treat(YELLOW)]),
        (table(), "give paris to medic", [m.Give(PARIS, 1)]),
        (table(), "give the medic paris", [m.Give(PARIS, 1)]),
        (table(), "share paris", [m.Give(PARIS, 1)]),
        (table(), "share knowledge", [m.Take(ATLANTA, 1)]),
        (table(), "take atlanta from the medic", [m.Take(ATLANTA, 1)]),
        (table("Operations Expert"), "ops flight to lima with paris", [m.OperationsFlight(LIMA, PARIS)]),
        (table("Operations Expert"), "fly to lima using paris", [m.OperationsFlight(LIMA, PARIS)]),
        (table("Operations Expert", ["Paris"]), "ops flight to lima", [m.OperationsFlight(LIMA, PARIS)]),
        (table("Dispatcher"), "move medic to chicago", [m.Drive(1, CHICAGO)]),
        (
            table("Dispatcher"),
            "fly medic paris, go to medic",
            [m.DirectFlight(1, PARIS), m.Dispatch(0, PARIS)],
        ),
        (
            table("Dispatcher"),
            "fly paris, send medic to me",
            [m.DirectFlight(0, PARIS), m.Dispatch(1, PARIS)],
        ),
        (table("Contingency Planner", player_discard=["Airlift"]), "retrieve", [m.Retrieve(c("Airlift"))]),
        (table(hand=EVENTS), "airlift medic to lima", [m.Airlift(0, 1, LIMA)]),
        (table(hand=EVENTS), "play airlift to lima", [m.Airlift(0, 0, LIMA)]),
        (table(hand=EVENTS), "government grant in lima", [m.GovernmentGrant(0, LIMA)]),
        (table(hand=EVENTS), "one quiet night", [m.OneQuietNight(0)]),
        (table(hand=EVENTS, infection_discard=["Lima"]), "resilient lima", [m.ResilientPopulation(0, LIMA)]),
        (table(hand=BLUES), "cure", [cure(*BLUES[:5])]),
        (table(hand=BLUES), "cure blue keeping essen", [cure(BLUES[0], *BLUES[2:])]),
        (table(hand=BLUES), "cure with essen london madrid new york and paris", [cure(*BLUES[1:])]),
        (
            table("Scientist", BLUES),
            "cure with essen, london, madrid, paris, chicago",
            [cure("Essen", "London", "Madrid", "Paris"), m.Drive(0, CHICAGO)],
        ),
        (table(hand=BLUES), "cure, fly to chicago", [cure(*BLUES[1:]), m.DirectFlight(0, CHICAGO)]),
        (
            table(stations=["Atlanta", *BLUES[1:]]),
            "chicago, build from paris",
            [m.Drive(0, CHICAGO), m.Build(PARIS)],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_kind_of_step(state, text, expected):
    assert list(planned(state, text)) == expected


@pytest.mark.parametrize(
    ("state", "text", "failure"),
    [
        (
            table(),
            "treat, paris",
            "Step 2: Without a card, Paris is 4 actions away, with 3 left.*“direct to Paris”",
        ),
        (table(), "chicago, treat, treat", "Step 3: Chicago would have no cubes"),
        (table(), "chicago, treat x2", "Step 2: Treating once leaves nothing"),
        (table(), "treat x99", "Step 1: .* one to four times"),
        (table(), "treat x3, chicago, treat", "Step 3: No actions are left"),
        (table(), "treat x3, chicago, atlanta", "Step 3: No actions are left"),
        (table(cubes={"Atlanta": {"blue": 1, "red": 1}}), "treat", "Step 1: Say which color.*blue or red"),
        (table(), "chicago, pariss", "Step 2: I know no such city. Did you mean Paris"),
        (table(), "chicago and back", "Step 2: Write that step out"),
        (table(), "treat, again, chicago", "Step 2: Write that step out"),
        (table(), "chicago, 💉, sf", "Step 2: Write that step out"),
        (table(), "go to the U.K., treat", "Step 1: I know no such city"),
        (table(), "treat 🔴", "Step 1: .* red"),
        (table(), "san", "Step 1: That could be San Francisco or Santiago"),
        (table(), "atlanta", "Step 1: The Researcher is already in Atlanta"),
        (table(), "fly to lima", "Step 1: That flight takes the Lima card or the Atlanta card"),
        (table(), "direct to paris with chicago", "Step 1: That direct flight takes the Paris card"),
        (table(), "build in chicago", "Step 1: The Researcher would be in Atlanta. Go to Chicago first"),
        (table(), "build to lima", "Step 1: I cannot follow that"),
        (table(), "move medic to chicago", "Step 1: Only the Dispatcher"),
        *(
            (table("Dispatcher"), text, "Step 1: I know no such player.* in this game: Dispatcher or Medic.$")
            for who in ("scientist", "Ben", "Con", "Rene")
            for text in (f"give paris to {who}", f"take from {who}", f"give {who} paris", f"move {who} to sf")
        ),
        (table(), "treet", "Step 1: I know no such step. Did you mean “treat”"),
        (table(), "chicago, traet blue", "Step 2: .*“treat”"),
        (table(), "fyl to paris", "Step 1: .*“fly”"),
        (table(), "biuld", "Step 1: .*“build”"),
        (table(), "gve paris to medic", "Step 1: .*“give”"),
        (table(), "teleport to paris", "Step 1: A step is a city, or begins"),
        (table(), "chicago, give", "Step 2: Nobody else would be in Chicago"),
        (table(), "cure blue", "Step 1: The Researcher needs 5 blue cards, and could spend at most 2"),
        (table(), "end, chicago", "Step 1: .* must come last"),
        (table(), "forecast", "Step 1: Forecast shows hidden cards"),
        (table(), "grant lima", "Step 1: The Researcher does not hold Government Grant"),
        (table("Operations Expert"), "ops flight to lima", "Step 1: Say which card"),
        (
            table(hand=[*BLUES, "Airlift"]),
            "take, chicago",
            "Step 2: The Researcher would have to discard",
        ),
        (table(hand=BLUES, cured=["red", "black", "yellow"]), "cure, chicago", "Step 2: The game is over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_first_failing_step_is_named_with_its_reason(state, text, failure):
    assert re.match(failure, preview(view(state, 0), text).failure)


def test_a_plan_reads_every_city_as_move_does():
    foreign = json.loads(files("engine").joinpath("foreign_names.json").read_bytes())
    for name, city in CITY.things.items():
        for spelling in (name, *foreign[name], *(s for s in CITY.spellings if CITY.exact(s) == city)):
            assert read(f"fly to {spelling}, treat", Role("Medic"), 5) == [
                Intent("fly", city),
                Intent("treat"),
            ]


def test_a_step_works_whole_or_not_at_all_and_the_board_shows_the_steps_before_it():
    result = preview(view(table(cubes={"Miami": 3}), 0), "washington, miami, treat x3, atlanta")
    assert len(result.steps) == 2
    assert (result.after.pawns[0], result.after.count(c("Miami"), YELLOW)) == (c("Miami"), 3)


@pytest.mark.parametrize("text", ["", " , then ;", "end", "miami," * 51])
def test_an_empty_or_overlong_plan_is_refused(text):
    with pytest.raises(Refusal, match=r"List the steps|up to 300"):
        preview(view(table(), 0), text)


def test_a_plan_may_be_exactly_as_long_as_the_limit():
    assert planned(table(), "chicago".ljust(PLAN_LIMIT)) == (m.Drive(0, CHICAGO),)


@pytest.mark.parametrize("text", ["chicago, fly to paris, build", "cure red", "share", "airlift lima, build"])
def test_a_teammate_learns_nothing_of_a_hidden_hand(text):
    other = ["Airlift", "Lima", "Tokyo", "Osaka", "Cairo", "Delhi"]
    states = table(hand=BLUES, draws=other, open_hands=False), table(hand=other, open_hands=False)
    first, second = (preview(view(state, 1), text) for state in states)
    assert first == second
    assert first.steps
    assert first.after.hands[0] & ~(1 << ATLANTA) == 0


def test_if_held_lasts_as_long_as_the_hand_has_hidden_cards():
    seen = view(table(hand=["Lima"], open_hands=False), 1)
    result = preview(seen, "chicago, fly to paris, fly to tokyo")
    assert [step.if_held for step in result.steps] == [False, True]
    assert "would hold neither" in result.failure
    assert "does not hold Atlanta" in preview(seen, "charter to lima").failure


def test_a_teammate_plans_a_cure_on_hidden_cards_and_is_the_me_of_the_plan():
    state, text = table(hand=[*BLUES[1:], "Lima"], open_hands=False), "cure blue, give lima to me"
    result = preview(view(state, 1), text)
    assert [step.if_held for step in result.steps] == [True, True]
    assert result.moves[-1] == m.Give(LIMA, 1)


def test_a_card_that_was_told_is_certain():
    state = replace(table(open_hands=False), told=1 << PARIS)
    assert not preview(view(state, 1), "fly to paris").steps[0].if_held


def test_taking_a_hidden_card_is_if_held_for_the_active_player_too():
    (step,) = preview(view(table(mate=["Lima"], open_hands=False), 0), "take atlanta").steps
    assert (step.moves, step.if_held) == ((m.Take(ATLANTA, 1),), True)


def test_a_waiting_player_plans_a_whole_turn_on_todays_board():
    state, _ = apply(table(), m.Draw())
    assert "actions are over" in preview(view(state, 1), "chicago").failure
    result = preview(coming_turn(view(state, 1)), "treat, chicago, treat")
    assert (result.failure, result.after.actions_left, result.after.supply[BLUE]) == (None, 1, 24)
    with pytest.raises(Refusal, match="Only a player"):
        coming_turn(view(state, None))


def test_a_rehearsal_gives_the_facts_of_the_real_moves_and_stops_at_hidden_cards():
    state, played = table(hand=["Paris", "Forecast"]), [m.Treat(BLUE), m.DirectFlight(0, PARIS)]
    result = rehearse(view(state, 0), [*played, m.Draw(), m.Infect()])
    for step, move in zip(result.steps, played, strict=False):
        state, facts = apply(state, move)
        assert list(step.facts) == facts
    assert (result.after, result.steps[2].facts) == (view(state, 0), ())
    assert result.failure.startswith("Step 4: ")
    assert rehearse(view(state, 0), [m.Forecast(0)]).after.known_top == []
    assert rehearse(view(state, 0), [m.Build()]).failure == "Step 1: The Researcher does not hold Paris."


STATES = [
    *(state for seed in range(4) for state in list(treating_game(seed))[::-9]),
    *(table(role, [*BLUES[:5], *EVENTS[:2]]) for role in ("Dispatcher", "Operations Expert", "Scientist")),
]
VERBS = "go fly direct charter shuttle ops treat build give take share cure retrieve airlift grant rp oqn end"
WORDS = (
    "to to from with keeping in by and me medic ops blue paris atlanta chicago miami airlift x2 0 all ٣ , @zq"
)
STEPS = st.tuples(
    st.sampled_from(["", *VERBS.split()]),
    st.lists(st.sampled_from(WORDS.split()), max_size=4).map(" ".join),
).map(" ".join)


@seeded(500)
@given(st.sampled_from(STATES), st.lists(STEPS, max_size=4).map(", ".join) | st.text(max_size=40))
def test_any_text_gives_moves_that_work_or_a_clear_refusal(state, text):
    result = None
    with suppress(Refusal):
        result = preview(view(state, state.active), text)
    if result is None:
        return
    if result.failure:
        assert re.fullmatch(rf"Step {len(result.steps) + 1}: [A-Z][\w ,.:?'“”]+[.?]", result.failure)
        assert "zq" not in result.failure
    if not any(step.if_held for step in result.steps):
        seat = state.active
        for move in result.moves:
            state, _ = apply(state, move)
        assert result.after == view(state, seat)


def test_a_plan_goes_on_after_its_own_discard():
    full = ["Cairo", "Delhi", "Tokyo", "Osaka", "Seoul", "Essen", "Milan"]
    state = position(player("Medic", hand=full), player("Researcher", hand=["Lima", "Paris"]))
    seen, takes = view(state, 0), [m.Take(LIMA, 1), m.Take(PARIS, 1)]
    plan = preview(seen, "take lima and discard cairo, take paris, drop lima")
    assert plan.moves == (takes[0], m.Discard(0, c("Cairo")), takes[1], m.Discard(0, LIMA))
    assert plan.after.hands == apply_all(state, plan.moves).hands
    reason = "The Medic would have to discard an eighth card first, so put a discard before this step."
    assert preview(seen, "take lima, take paris").failure == f"Step 2: {reason}"
    with pytest.raises(IllegalMove, match=reason):
        apply_all(state, takes)
    assert "Name one card" in preview(seen, "take lima, discard cairo delhi").failure
    assert "does not hold Miami" in preview(seen, "take lima, discard miami").failure
    assert preview(seen, "discard cairo").failure.startswith("Step 1: ")


@pytest.mark.parametrize("open_hands", [True, False])
@pytest.mark.parametrize("viewer", [0, 1, None])
def test_a_plan_goes_on_after_a_teammates_discard_but_shares_with_them_no_more(open_hands, viewer):
    full = ["Cairo", "Delhi", "Tokyo", "Osaka", "Seoul", "Essen", "Milan"]
    seats = player("Researcher", hand=["Lima", "Paris"]), player("Medic", hand=full), player("Scientist")
    seen = view(position(*seats, cubes={"Atlanta": 1}, open_hands=open_hands), viewer)
    plan = preview(seen, "give lima to medic, treat, give paris to scientist, miami")
    assert (plan.failure, [step.waits_for for step in plan.steps]) == (None, [None, 1, None, None])
    assert (plan.after.hand_sizes, plan.after.actions_left) == ((0, 7, 1), 0)
    assert rehearse(seen, plan.moves) == plan
    again = preview(seen, "give lima to medic, treat, give paris to medic")
    assert again.failure.startswith("Step 3: The Medic would have to discard")


def test_two_cards_for_a_full_hand_are_given_one_at_a_time():
    full = ["Cairo", "Delhi", "Tokyo", "Osaka", "Seoul", "Essen", "Milan"]
    state = position(player("Researcher", hand=["Lima", "Paris"]), player("Medic", hand=full))
    first, second = m.Give(LIMA, 1), m.Give(c("Paris"), 1)
    reason = "The Medic would have to discard an eighth card first, so give one at a time."
    with pytest.raises(IllegalMove, match=reason):
        apply_all(state, [first, second])
    assert rehearse(view(state, 0), [first, second]).failure == f"Step 2: {reason}"
    assert preview(view(state, 0), "give lima, give paris").failure == f"Step 2: {reason}"
    with pytest.raises(IllegalMove, match="end the plan before this step"):
        apply_all(state, [first, m.Drive(0, c("Miami"))])
    with pytest.raises(IllegalMove, match="must first get down to seven"):
        apply_all(apply_all(state, [first]), [second])
    assert apply_all(state, [first, m.Discard(1, LIMA), second]).hands[0] == 0

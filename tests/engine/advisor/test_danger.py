from collections import Counter
from itertools import chain, islice, permutations, product
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.players.random_moves import idle_move
from engine import moves
from engine.advisor.danger import could_avert, could_lose, matters
from engine.legal import legal_events
from engine.pieces import CARD_NAMES, EPIDEMIC, EVENTS, FORECAST, MEDIC
from engine.rules import apply
from engine.state import Knowledge
from engine.view import view
from engine.world import CITY_NAMES, COLOR_OF, COLORS, NEIGHBORHOOD, bits, members
from tests.positions import c, player, position

EVENT_NAMES = [CARD_NAMES[card] for card in EVENTS]


def before_infect(*players, top=(), **start):
    """The window before the Infect step, with `top` as a known layer over the rest of the deck."""
    state = position(*players, infections=top, **start)
    known = Knowledge((bits(map(c, top)), bits(state.infection_deck[len(top) :])))
    return replace(apply(state, moves.Draw())[0], knowledge=(known,) * len(state.knowledge))


def helpful(state):
    return [CARD_NAMES[event] for event in EVENTS if could_avert(view(state, 0), event)]


def test_a_chain_counts_and_so_does_the_card_that_primes_it():
    def at(outbreaks, top):
        return could_lose(
            view(before_infect(top=top, cubes={"Paris": 3, "Milan": 2}, outbreaks=outbreaks), 0)
        )

    assert at(5, ["Paris", "Milan"])
    assert not at(4, ["Paris", "Milan"])
    assert not at(6, ["Paris", "Lima"])
    assert not at(7, ["Milan", "Lima"])


def test_the_last_cube_may_be_placed_but_not_one_more():
    cubes = {name: {"red": 3} for name in CITY_NAMES[:7]} | {"Sydney": 2}
    assert not could_lose(view(before_infect(top=["Tokyo", "Lima"], cubes=cubes), 0))
    assert could_lose(view(before_infect(top=["Tokyo", "Osaka"], cubes=cubes), 0))


def test_the_hidden_order_makes_no_difference():
    for top in ("Paris", "Lima"):
        state = position(infections=[top], cubes={"Paris": 3}, outbreaks=7)
        assert not could_lose(view(state, 0))
        assert could_lose(view(apply(state, moves.Draw())[0], 0))


def test_nothing_helps_a_draw_from_an_empty_deck():
    state = position(player("Quarantine Specialist", hand=EVENT_NAMES), player("Medic"), deck_size=1)
    assert could_lose(view(state, 0))
    assert helpful(state) == []
    assert not matters(view(state, 0), after_epidemic=False)


def test_which_events_help_at_each_window_of_a_dangerous_turn():
    team = player("Scientist"), player("Quarantine Specialist", "Tokyo")
    state = position(*team, draws=["Epidemic"], bottom=["Lima"], cubes={"Paris": 3}, outbreaks=7)
    assert helpful(state) == ["Airlift"]
    state, _ = apply(state, moves.Draw())
    assert helpful(state) == ["Airlift", "Forecast", "One Quiet Night", "Resilient Population"]
    state, _ = apply(state, moves.Intensify((c("Lima"),)))
    assert helpful(state) == ["Airlift", "Forecast", "One Quiet Night"]
    assert helpful(replace(state, quiet_night=True)) == []
    assert helpful(replace(state, infected=1)) == ["Airlift", "Forecast"]


@pytest.mark.parametrize(("cured", "helps"), [([], False), (["blue"], True), (["red"], False)])
def test_airlifting_the_medic_helps_only_with_a_cured_color_still_on_the_map(cured, helps):
    state = before_infect(player("Scientist"), player("Medic"), cubes={"Paris": 3}, outbreaks=7, cured=cured)
    assert ("Airlift" in helpful(state)) == helps


ACTIVE, NEXT_UP, LATER = range(3)


def asked(event, holder=ACTIVE, *, after_epidemic=False, mate="Researcher", then=(), **start):
    team = [player("Dispatcher"), player(mate, "Tokyo")]
    team.insert(holder, player("Scientist", hand=[event]))
    state = before_infect(*team, **start)
    for move in then:
        state, _ = apply(state, move)
    assert not matters(view(state, (holder + 1) % 3), after_epidemic)
    assert not matters(view(state, None), after_epidemic)
    return matters(view(state, holder), after_epidemic)


def test_after_an_epidemic_only_events_that_change_the_step_matter():
    assert [event for event in EVENT_NAMES if asked(event, after_epidemic=True)] == [
        "Forecast",
        "One Quiet Night",
    ]
    assert asked("Airlift", after_epidemic=True, mate="Quarantine Specialist")
    assert not asked("Forecast")


@pytest.mark.parametrize(
    ("cards", "usually", "after_epidemic"),
    [
        (3, [ACTIVE, NEXT_UP, LATER], [ACTIVE, NEXT_UP, LATER]),
        (4, [ACTIVE, NEXT_UP], [ACTIVE, NEXT_UP, LATER]),
        (8, [ACTIVE], [ACTIVE, NEXT_UP]),
    ],
)
def test_the_longer_a_question_holds_the_game_up_the_likelier_the_outbreak_must_be(
    cards, usually, after_epidemic
):
    """Two cards are drawn, so the chances are 2/3, 1/2 and 1/4."""
    start = {"top": CITY_NAMES[:cards], "cubes": {CITY_NAMES[0]: 3}}
    assert [seat for seat in range(3) if asked("Forecast", seat, **start)] == usually
    assert [
        seat for seat in range(3) if asked("Forecast", seat, after_epidemic=True, **start)
    ] == after_epidemic


@pytest.mark.parametrize("event", ["Airlift", "Government Grant"])
def test_travel_is_offered_in_the_last_window_before_a_teammates_turn(event):
    def holders(**start):
        return [seat for seat in range(3) if asked(event, seat, **start)]

    assert holders(cured=["red"]) == []
    assert holders(then=[moves.Infect()]) == [ACTIVE]
    assert holders(then=[moves.Infect()], cured=["red"]) == [ACTIVE, LATER]
    assert not asked("Forecast", then=[moves.Infect()], cured=["red"])


def test_a_skipped_infect_step_has_only_one_window_to_offer_travel_in():
    state = before_infect(player("Scientist", hand=["Airlift"]), player("Medic"))
    assert matters(view(replace(state, quiet_night=True), 0), after_epidemic=False)


def test_once_the_step_has_begun_an_outbreak_matters_only_if_it_could_lose():
    top = ["Lima", "Cairo", "Paris", "Delhi"]
    assert not asked("Forecast", top=top[1:3], cubes={"Paris": 3}, then=[moves.Infect()])
    assert asked("Forecast", top=top[1:3], cubes={"Paris": 3}, then=[moves.Infect()], outbreaks=7)


def test_the_medic_is_worth_airlifting_only_against_a_cured_color():
    start = {"top": ["Paris", "Lima"], "cubes": {"Paris": 3, "Lima": 1}, "mate": "Medic"}
    assert asked("Airlift", cured=["blue"], **start)
    assert not asked("Airlift", cured=["yellow"], **start)


def test_resilient_population_matters_before_intensify_even_when_stored():
    team = player("Contingency Planner", stored="Resilient Population"), player("Medic", hand=["Forecast"])
    state, _ = apply(position(*team, draws=["Epidemic"]), moves.Draw())
    assert [matters(view(state, seat), after_epidemic=True) for seat in (0, 1)] == [True, False]


def near_loss(rng):
    """A window close to a loss, whose short Infection deck is drawn from one crowded region."""
    region = NEIGHBORHOOD[c(rng.choice(["Istanbul", "Madrid", "Bangkok", "Chicago", "Baghdad"]))]
    region = members(bits(city for near in members(region) for city in members(NEIGHBORHOOD[near])))
    cards = rng.sample(region, 11)
    team = [player("Scientist", hand=EVENT_NAMES), player(rng.choice(["Medic", "Quarantine Specialist"]))]
    state = position(*team, draws=["Epidemic", "Epidemic"], deck_size=4)
    pawn, cured = rng.choice(region), rng.choice([0, 1 << rng.choice(COLORS)])
    cubes = bytearray(state.cubes)
    for city in region:
        if not (state.roles[1] is MEDIC and city == pawn):
            cubes[COLOR_OF[city] * 48 + city] = rng.choice([0, 0, 1, 2, 2, 3])
    step = rng.choice(["actions", "intensify", "epidemic", "infect", "infect"])
    deck, discard = cards[:8], [] if step == "epidemic" else cards[8 : 8 + rng.randint(0, 3)]
    layers = rng.choice([(2, 3, 3), (1, 2, 2, 3), (4, 2, 2), (1, 1, 1, 3, 2)])
    epidemics, start = rng.randint(1, 4 + (step == "infect")), rng.randint(0, 3)
    top = len(deck) + epidemics - start
    known = Knowledge(
        tuple(bits(deck[sum(layers[:index]) :][:size]) for index, size in enumerate(layers)),
        ((top - 3, top),) if rng.random() < 0.3 else (),
    )
    return replace(
        state,
        pawns=(state.pawns[0], pawn),
        cubes=bytes(cubes),
        supply=tuple(rng.choice([0, 1, 2, 3, 5, 8, 12, 12, 12, 20, 20, 20]) for _ in COLORS),
        cured=cured,
        outbreaks=rng.randint(2, 7),
        step=step,
        phase=step,
        actions_left=0,
        epidemics=epidemics,
        epidemics_waiting=int(step == "epidemic" or (step == "intensify" and rng.random() < 0.3)),
        infected=rng.choice([0, 0, 1]) if step == "infect" else 0,
        quiet_night=rng.random() < 0.1,
        player_deck=bytes([EPIDEMIC, rng.choice([EPIDEMIC, 0]) if step == "actions" else 0, 1]),
        piles=(3,),
        infection_deck=bytes(deck),
        infection_discard=bytes(discard),
        knowledge=(known,) * 3,
    )


def every_world(state):
    """Each hidden order of the Infection deck, with each order in which Intensify may lay the discards."""
    seen = view(state, 0)
    decks = {tuple(chain(*layers)) for layers in product(*(permutations(members(x)) for x in seen.layers))}
    for start, stop in seen.mixed:
        decks = {(*d[:start], *span, *d[stop:]) for d in decks for span in permutations(d[start:stop])}
    orders = list(permutations(state.infection_discard)) if state.step == "intensify" else [()]
    return [(replace(state, infection_deck=bytes(deck)), order) for deck in sorted(decks) for order in orders]


def lost_in_next_step(state, order):
    window, seat, rng = state.step, state.active, Random(0)
    if window == "intensify":
        state, _ = apply(state, moves.Intensify(tuple(c for c in order if c in state.infection_discard)))
    while not state.ending and state.active == seat:
        if window in ("actions", "epidemic") and state.step == "infect":
            break
        state, _ = apply(state, idle_move(state, rng))
    return bool(state.ending)


def test_could_lose_is_exact_and_an_event_ruled_out_saves_no_lost_game():
    rng, tally = Random(0), Counter()
    for _ in range(600):
        state = near_loss(rng)
        seen, worlds = view(state, 0), every_world(state)
        rng.shuffle(worlds)
        lost = list(islice((world for world in worlds if lost_in_next_step(*world)), 3))
        assert could_lose(seen) == bool(lost), state
        tally[state.step, bool(lost)] += 1
        for event, (world, order) in product(EVENTS, lost):
            if not could_avert(seen, event):
                tally[event] += 1
                for played in ways_to_play(world, event, rng):
                    assert lost_in_next_step(played, order), (event, state)
    assert len(tally) == 8 + len(EVENTS) and min(tally.values()) >= 5


def ways_to_play(state, event, rng):
    plays = legal_events(replace(state, hands=(1 << event, 0)), 0)
    if event == FORECAST:
        looking, _ = apply(state, plays[0])
        return [apply(looking, idle_move(looking, rng))[0] for _ in range(12)]
    worthwhile = (move for move in plays if not isinstance(move, moves.Airlift) or move.pawn == 1)
    return [apply(state, move)[0] for move in worthwhile]

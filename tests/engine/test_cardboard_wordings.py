"""One position in many wordings, clear and unclear: it is read as that position, or refused."""

from collections import Counter
from random import Random

from engine.parsing.cardboard import read_position
from engine.parsing.cardboard.words import BadPosition
from engine.pieces import CARD_NAMES
from engine.view import view
from engine.world import CITIES, COLOR_NAMES, COLOR_OF, COLORS, members
from tests.engine.typing_positions import LIKE_CITIES, turns_of_a_game, typed

PEOPLE = [*LIKE_CITIES, "Ana", "Sam", "Mo", "Di", "Kim", "Ben", "Lee Ann", "me"]
ALIASES = {
    "Washington": ["Washington, DC", "Washington D.C.", "DC", "Washington (DC)"],
    "New York": ["NYC", "New York, NY", "New York City"],
    "Los Angeles": ["L.A.", "LA"],
    "St. Petersburg": ["St Pete", "Saint Petersburg"],
    "Government Grant": ["Gov Grant", "Govt. Grant"],
    "Ho Chi Minh City": ["Ho Chi Minh", "Saigon"],
}
PLAYERS = [
    "{who} in {city}: {hand}",
    "{who} has {hand} and is in {city}",
    "{who} is in {city} with {hand}",
    "{who} is at {city}, holding {hand}",
    "{who} - {city} - {hand}",
    "{who}: {city} ({hand})",
    "{who} ({city}): {hand}",
    "{who}\nLocation: {city}\nHand: {hand}",
    "{who}\nCards: {hand}\nCity: {city}",
    "{who}: {hand}; in {city}",
    "{who} | {city} | {hand}",
    "In {city}: {who}, with {hand}",
    "{who}, {city}, {hand}",
    "{who}: {hand} ({city})",
    "{who} {hand} {city}",
    "{who} has {hand}",
    *("{who} in {city}: {hand}; {person}", "{who} in {city}: {hand}, {person}"),
    *("{who} in {city}: {hand} ({person})", "{who} in {city} ({person}): {hand}"),
    "{who} in {city} with {hand}\n{person} has no cards",
]
WHO = ["{role}"] * 6 + [
    *("The {role}", "{person} ({role})", "{role} ({person})", "{person}: {role}", "{person} is the {role},"),
    *("{role} {person}", "{person}\n{role}", "{role} - {person}", "{person}, {role}"),
]
CUBES = [
    *("{city} {n} {other}", "{n} {other} {city}", "{city}: {n} {color}", "{city} ({n} {other})"),
    *("{n} {color} in {city}", "{city} has {n} {other} cubes", "{city} {other} x{n}", "{color} {city} {n}"),
    *("{n} {other} cubes on {city}", "{city} - {n} {other}", "{city} {n} ({color})"),
]
TURNS = ["Turn: {}", "{}'s turn", "{}s turn", "{} is up", "Next: {}", "Turn 7: {}", "{} to move"]
EPIDEMICS = [
    *("Epidemics: {drawn} of {total}", "{total} epidemics, {drawn} drawn", "Epidemics {drawn}/{total}"),
    *(
        "{drawn} epidemics, {left} left",
        "{total} epidemics, {left} to go",
        "{left} of {total} epidemics left",
    ),
    *("{left} epidemics left\n{level}", "{level} game\nEpidemics: {drawn}", "{left} epidemics left"),
]


def worded(state, rng):
    def name(card):
        return rng.choice([CARD_NAMES[card], *ALIASES.get(CARD_NAMES[card], [])])

    def listed(cards):
        return (
            rng.choice([", ", ", ", ", ", " and ", "; ", " / ", " ", "\n"]).join(map(name, cards)) or "none"
        )

    def cube(form, city, color):
        paint, n = COLOR_NAMES[color], state.count(city, color)
        return form.format(city=name(city), n=n, color=paint, other=paint * (color != COLOR_OF[city]))

    cubes = [(city, color) for city in CITIES for color in COLORS if state.count(city, color)]
    rng.shuffle(cubes)
    between, forms = rng.choice([", ", ", ", "; ", ". ", "\n", " "]), rng.sample(CUBES, rng.choice([1, 1, 2]))
    by_color = (
        f"{COLOR_NAMES[color]}: "
        + ", ".join(f"{name(c)} {state.count(c, k)}" for c, k in cubes if k == color)
        for color in COLORS
    )
    by_count = (
        f"{n} {COLOR_NAMES[color]} cubes in {listed(cities)}"
        for color in COLORS
        for n in (3, 2, 1)
        if (cities := [city for city in CITIES if state.count(city, color) == n])
    )
    singly = (cube(rng.choice(forms), *each) for each in cubes)
    total, cured = view(state, None).epidemics_in_game, [COLOR_NAMES[k] for k in members(state.cured)]
    level, left = ["Introductory", "Standard", "Heroic"][total - 4], total - state.epidemics
    stations = listed(members(state.stations))
    rest = [
        rng.choice(TURNS).format(state.roles[state.active]),
        "Cubes: " + between.join(rng.choice([singly, singly, by_color, by_count])),
        rng.choice([f"Stations: {stations}", f"research stations in {stations}", f"{stations} have labs"]),
        f"{' and '.join(cured)} cured" if cured else rng.choice(["no cures yet", "Cured: none"]),
        rng.choice(["Outbreaks: {}", "{} outbreaks", "outbreaks {}/8"]).format(state.outbreaks),
        rng.choice(EPIDEMICS).format(drawn=state.epidemics, total=total, left=left, level=level),
        f"Player discards: {listed(members(state.player_discard))}",
        f"{rng.choice(['Infection discards:', 'infection discard pile'])} {listed(state.infection_discard)}",
        *(line for line in typed(state, rng).splitlines() if line.startswith(("Stored", "Removed"))),
    ]
    form, who = rng.choice(PLAYERS), rng.choice(WHO)
    joint = rng.choice(["\n", "\n", "\n\n", ". ", "; "])
    # Nothing tells a Sydney from the card where she stands in a list of cards.
    in_a_list = "{person}" in form or (joint == "; " and "\n" in who)
    people = rng.sample(PEOPLE + ["Sydney"] * (not in_a_list), 4)
    players = [
        form.replace("{who}", who).format(
            role=role, person=person, city=name(pawn), hand=listed(members(hand))
        )
        for role, person, pawn, hand in zip(state.roles, people, state.pawns, state.hands, strict=False)
    ]
    title = rng.choice(["", "Our game\n", "Pandemic at Jo's, 3 March\n"])
    text = title + joint.join(players + rng.sample(rest, len(rest)))
    return rng.choice([str, str, str.lower, str.upper])(text)


def outcome(state, rng):
    text = worded(state, rng)
    try:
        seen, meant = view(read_position(text, rng)[0], None), view(state, None)
    except BadPosition:
        return "refused"
    for field in set(seen.__struct_fields__) - {"told", "quiet_night", "layers"}:
        assert getattr(seen, field) == getattr(meant, field), f"{field} in:\n{text}"
    return "read"


def test_a_wording_gives_its_position_or_a_refusal_and_never_another():
    outcomes = Counter()
    for rng in map(Random, range(60)):
        outcomes.update(outcome(state, rng) for state in turns_of_a_game(rng))
    assert outcomes["read"] > 50
    assert outcomes["refused"] > 50

"""Positions of random games, as somebody might type them."""

from benchmarks.players.random_moves import random_move
from engine.deal import deal
from engine.facts import TurnBegan
from engine.names import CARD, ROLE, fold
from engine.pieces import CARD_NAMES, EVENTS, Role
from engine.rules import apply
from engine.view import view
from engine.world import CITIES, CITY_NAMES, COLOR_NAMES, COLOR_OF, COLORS, bits, members

LIKE_CITIES = [  # People whose names begin a city's, or are one in another language.
    *("Jo", "Bo", "Al", "Lon", "Tai", "Mum", "Mia", "Mila", "Kara", "Chen", "Riya", "Santi", "Shan", "Mani"),
    *("Pari", "Jaka", "Johannes", "Pete", "Joanna", "Sol"),
]


def turns_of_a_game(rng):
    state = deal(rng.sample(list(Role), rng.randint(2, 4)), rng.randint(4, 6), rng)
    yield state
    while not state.ending:
        state, facts = apply(state, random_move(state, rng))
        if any(isinstance(fact, TurnBegan) for fact in facts):
            yield state


def typed(state, rng):
    """With the names cut short, in any case, and the lines below the players in any order."""

    def sloppy(name, names=CARD):
        others = {*names.spellings, *COLOR_NAMES, "one", *map(fold, LIKE_CITIES)} - {fold(name)}
        begun = fold(cut := name[: rng.randint(4, 20)])
        name = name if any(other.startswith(begun) for other in others) else cut
        return rng.choice([str, str.lower, str.upper, fold])(name)

    def listed(cards):
        return rng.choice([", ", ",", "; ", " and "]).join(sloppy(CARD_NAMES[card]) for card in cards)

    seen, held = view(state, None), bits(state.player_deck) | sum(state.hands) | state.player_discard
    gone = [event for event in EVENTS if not held >> event & 1 and event != state.stored]
    gone += [city for city in CITIES if city not in state.infection_deck + state.infection_discard]
    cubes = [
        f"{sloppy(CITY_NAMES[city])} {count} {COLOR_NAMES[color] * (color != COLOR_OF[city])}"
        for city in CITIES
        for color in COLORS
        if (count := state.count(city, color))
    ]
    rest = [
        f"Turn: {sloppy(state.roles[state.active].value, ROLE)}",
        f"Cubes: {', '.join(cubes)}",
        f"Stations: {listed(members(state.stations))}",
        f"Cured: {' '.join(COLOR_NAMES[color] for color in members(state.cured))}",
        f"Outbreaks: {state.outbreaks}",
        f"Epidemics: {state.epidemics} of {seen.epidemics_in_game}",
        f"Player discards: {listed(members(state.player_discard))}",
        f"Infection discards: {listed(state.infection_discard)}",
        f"Stored: {listed([state.stored] * (state.stored is not None))}",
        f"Removed: {listed(gone)}",
        "\n".join(f"On top: {listed(members(layer))}" for layer in seen.layers[:-1]) or "On top: none",
    ]
    players = [
        f"{sloppy(role.value, ROLE)} in {listed([pawn])}: {listed(members(hand))}"
        for role, pawn, hand in zip(state.roles, state.pawns, state.hands, strict=True)
    ]
    return "\n".join(players + rng.sample(rest, len(rest)))

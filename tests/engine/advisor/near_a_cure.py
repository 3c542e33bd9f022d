"""Positions so plain that any sensible weights agree on them."""

from engine import moves
from tests.positions import c, player, position

BLUES = ["Essen", "London", "Madrid", "Milan"]
SPARE = ["Lima", "Cairo", "Tokyo"]
REDS = ["Tokyo", "Osaka", "Seoul", "Beijing"]
CURE = moves.Cure(tuple(map(c, REDS)))
NIGHT = [moves.Draw(), moves.Infect(), moves.Infect()]


def last_cure(hand=REDS, **start):
    """The Scientist can win at once, and the deck has no more red cards."""
    others = ["Bangkok", "Ho Chi Minh City", "Hong Kong", "Jakarta", "Manila", "Shanghai", "Sydney", "Taipei"]
    seats = player("Scientist", hand=hand), player("Medic")
    given = {"cured": ["blue", "yellow", "black"], "deck_size": 4, "player_discard": others}
    return position(*seats, **given | start)


def a_card_from_the_cure(**start):
    """With a full hand, beside the teammate who holds it, and a step from a station."""
    return position(
        player("Medic", "Chicago", BLUES + SPARE), player("Dispatcher", "Chicago", ["Chicago"]), **start
    )

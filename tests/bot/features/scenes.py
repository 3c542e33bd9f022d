"""Positions and hands that several test files begin from."""

from engine.world import CITY_NAMES
from tests.positions import player, position

BLUES = ["Chicago", "Essen", "London", "Madrid", "Milan", "Paris"]
REDS = ["Tokyo", "Osaka", "Seoul"]
SEVEN = ["Paris", "London", "Essen", "Milan", "Madrid", "Lima", "Tokyo"]
SIX = ["Atlanta", "Paris", "Lima", "Tokyo", "St. Petersburg", "Ho Chi Minh City"]
TOP = ["Lima", "Tokyo", "Cairo", "Paris", "Delhi", "Osaka"]
PLAN = "chicago, treat, fly to paris, build"


def before_the_plan(hand=("Chicago", "Paris"), **rest):
    return position(player("Medic", hand=hand), player("Scientist"), cubes={"Chicago": 2}, **rest)


def dispatching(*hand, **start):
    seats = player("Dispatcher", hand=hand), player("Medic"), player("Scientist")
    return position(*seats, **{"cubes": {"Atlanta": 2}} | start)


def holding(*events, draws=("Essen", "Milan"), **rest):
    """The Medic is about to draw, and the Scientist holds these Events."""
    players = player("Medic"), player("Scientist", hand=events)
    return position(*players, draws=draws, infections=TOP, infection_discard=["Sydney", "Lagos"], **rest)


async def where(game, seat=0):
    return CITY_NAMES[(await game.state()).pawns[seat]]

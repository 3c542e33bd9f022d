"""Players who answer the host's waits. One who does nothing is `bot.runtime.computer_requests.plainest`."""

from random import Random

from bot.host import requests
from bot.host.duties import Wait
from bot.host.requests import Request
from bot.host.table import Table
from bot.runtime.computer_requests import plainest
from engine.advisor.player import advise
from engine.advisor.player.skill import EXPERT, Skill
from engine.legal import legal_actions, legal_moves
from engine.moves import Discard, Drive, Treat
from engine.world import CITIES, COLORS, DISTANCE


def computer(table: Table, wait: Wait, skill: Skill = EXPERT) -> Request:
    """Does what the computer player would, and agrees to everything."""
    if wait.duty == "consent":
        assert table.consent
        return requests.Answer(table.consent.number, yes=True)
    chosen = advise(table.view(wait.seat), skill=skill)[0].moves
    return requests.Play(chosen) if chosen else plainest(table, wait)


def cube_chaser(table: Table, wait: Wait) -> Request:
    """Treats here, or else drives toward the most cubes for the distance. Never parts with an Event."""
    state = table.state
    if wait.duty != "turn" or not (actions := legal_actions(state)):
        return plainest(table, wait)
    here = state.pawns[wait.seat]
    if treats := [move for move in actions if isinstance(move, Treat)]:
        return requests.Play((max(treats, key=lambda move: state.count(here, move.color)),))
    cubes = [max(state.count(city, color) for color in COLORS) for city in CITIES]
    goal = max(CITIES, key=lambda city: cubes[city] ** 2 / (DISTANCE[here][city] + 1))
    drives = [move for move in actions if isinstance(move, Drive) and move.pawn == wait.seat]
    return requests.Play((min(drives, key=lambda move: DISTANCE[move.to][goal]),))


def wanderer(table: Table, wait: Wait, rng: Random) -> Request:
    """Drives, treats and discards at random."""
    moves = [
        move
        for move in ([] if wait.duty == "window" else legal_moves(table.state))
        if isinstance(move, Treat | Discard) or (isinstance(move, Drive) and move.pawn == table.state.active)
    ]
    return requests.Play((rng.choice(moves),)) if moves else plainest(table, wait)

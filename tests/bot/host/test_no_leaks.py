"""Two private games that differ only in who holds what look the same from outside."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.host import requests as r
from bot.host.notices import CHANNEL
from bot.host.player import UNTIL
from engine import moves
from engine.pieces import CARD_NAMES, EVENTS
from engine.refusal import Refusal
from engine.view import visible
from engine.world import CITY_NAMES
from tests.bot.host.table_driver import STRANGER, A, B, C, D, drive, sitting
from tests.positions import c

TABLE = (A, B, C, D)


def twins(rng):
    """A's hand and both decks are the same. The other hands are dealt twice, with Events in one or more."""
    cities = rng.sample(CITY_NAMES, 14)
    own, hidden, draws = cities[:2], cities[2:5], rng.sample([*cities[5:], "Epidemic", "Epidemic"], 11)
    hidden += [CARD_NAMES[event] for event in rng.sample(EVENTS, rng.randint(1, 3))]
    hidden += [city for city in CITY_NAMES if city not in cities][: 6 - len(hidden)]
    options = {"pace": rng.choice(["live", "by-post"]), "window": rng.choice([None, None, 0])}
    for _ in range(2):
        rng.shuffle(hidden)
        hands = own, hidden[:2], hidden[2:4], hidden[4:]
        game = sitting(*hands, draws=draws, infection_discard=cities[:9], options=options, open_hands=False)
        for user in TABLE:
            game.prefer(user, share_cards=True)
        yield game


def outside(game, act):
    """What the channel learns while `act` runs: the log, the notices and the waits that may be named."""
    logged, notices = len(game.log), []
    for user, request in act(game):
        try:
            game.do(user, request)
        except Refusal as refusal:
            notices += [str(refusal)] * (user in (A, STRANGER))
        else:
            notices += [notice for notice in game.told if notice[1] == CHANNEL]
    table, seen = game.table, game.table.view()
    log = [replace(entry, facts=visible(entry.facts, seen)) for entry in game.log[logged:]]
    named = [(wait.seat, wait.duty, wait.due) for wait in table.waits if not table.is_secret(wait)]
    return notices, log, named, seen, table.decision, table.consent


def some_act(table, rng):
    """The same deed in both games. The holders of a window answer it alike, in any order."""
    active, until, seat = TABLE[table.state.active], rng.choice(UNTIL), rng.randint(1, 3)
    card, chance = rng.randrange(53), rng.random()

    def holders(game, *requests):
        users = rng.sample([TABLE[seat] for seat in game.asked], len(game.asked))
        return [(user, request) for request in requests for user in users]

    def expiry(game):
        game.now = max(game.now, *(wait.due or 0 for wait in game.table.waits))
        return [(None, r.Tick())]

    probes = [
        *(moves.Take(card, seat), moves.Take(c("Atlanta"), seat), moves.OneQuietNight(seat), r.Tell((card,))),
        *(moves.Discard(seat, card), r.Pass(), r.Replace(seat, A), r.Undo(), drive("Miami"), r.Repost()),
        *(r.Suggest((moves.DirectFlight(table.state.active, card),)), r.Order(rng.choice(EVENTS), True)),
    ]
    if any(wait.reminders for wait in table.waits):
        # After three days, the way to replace an absent holder has to work, and so it names them.
        probes.remove(r.Replace(seat, A))
    if chance < 0.35:
        probe = rng.choice([A, A, STRANGER]), rng.choice(probes)
        return lambda _: [probe]
    if chance < 0.45:
        return lambda game: holders(game, r.Consider(), r.Appear())
    if not table.window_open:
        return lambda _: [(active, r.EndTurn(True))]
    if table.state.epidemics and not table.state.infected:
        # Not every holder is asked here. Whether the others then cause a pause is the pause itself.
        return lambda game: holders(game, r.Pass())
    if chance < 0.55:
        return expiry
    return lambda game: holders(game, r.Pass(until))


@pytest.mark.parametrize("seed", range(60))
def test_nothing_public_depends_on_who_holds_what(seed):
    rng = Random(seed)
    one, other = twins(rng)
    # Only A takes a turn here: End turn is a pass, so on a holder's own turn the pause itself differs.
    while one.table.turn == 1:
        act = some_act(one.table, rng)
        assert outside(one, act) == outside(other, act)

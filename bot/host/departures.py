"""People who have left the server. Discord does not announce it, so a request brings word of it."""

from bot.host import requests
from bot.host.change import Change
from bot.host.player import User
from bot.host.table import Table


def note(change: Change) -> None:
    """A lobby drops them. In a game they keep their seats until somebody is found for those."""
    table, asker = change.table, change.asker
    others = (user for user in table.people if user != asker.user)
    table.departed = [user for user in others if not asker.in_server.get(user, user not in table.departed)]
    if table.status == "lobby":
        table.players = [player for player in table.players if player.user not in table.departed]


def is_news(table: Table, in_server: dict[User, bool]) -> bool:
    return any(in_server.get(user) == (user in table.departed) for user in table.known)


def report(change: Change, _: requests.Departures) -> None:
    table = change.table
    if table.status == "lobby" and not table.people:
        table.status = "abandoned"
    # A game that waits for somebody who has gone is everyone's concern.
    gone = (user for user in table.departed if change.asker.in_server.get(user) is False)
    change.alert = any(table.played_by(user) for user in gone)

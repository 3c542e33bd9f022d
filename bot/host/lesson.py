"""The table of a guided game: one learner, and a computer that follows the guide's plan."""

from bot.host import lobby, requests
from bot.host.change import Change
from bot.host.options import Options
from bot.host.player import Player, User
from bot.host.scenario import Scenario
from bot.host.table import Table
from engine.advisor.guide.opening import LEARNER, TEAMMATE, opening
from engine.language import _
from engine.refusal import Refusal

SCENARIO = Scenario("lesson", opening())
OPTIONS = SCENARIO.fitted(Options(hands="open", prompts="when-it-matters", hints=False, window=0))
"""A hint would be a second voice, and a window that ran out would take a lesson with it."""


def players(user: User) -> list[Player]:
    roles = SCENARIO.roles
    return [Player(user, role=roles[LEARNER]), Player(computer=True, role=roles[TEAMMATE], agrees=True)]


def may_take_over(table: Table, user: User) -> bool:
    """Whether this is a lobby that nobody else would miss, and that was opened for nothing in particular."""
    return table.status == "lobby" and table.known == [user] and not table.fixed


def take_over(change: Change, _request: requests.Learn) -> None:
    table, user = change.table, change.asker.user
    lobby.check_lobby(table)
    if user is None or not may_take_over(table, user):
        raise Refusal(
            _("Somebody else is in this lobby now. Press **Learn to play** again for a table of your own.")
        )
    table.options, table.players, table.scenario, table.daily = OPTIONS, players(user), SCENARIO, False
    lobby.begin(change, requests.Begin())

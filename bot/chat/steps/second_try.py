"""Play from here: a lobby at a turn of a finished game."""

from msgspec.structs import replace

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, NewLobby, Outcome
from bot.chat.pages.scenario import with_whom_page
from bot.chat.steps import history, threads
from bot.host.history import history as history_of
from bot.host.scenario import Scenario
from bot.host.table import Player, Table, User
from engine.pieces import Role
from engine.refusal import Refusal
from engine.second_try import second_try


async def play_from(ctx: Context, verb: verbs.PlayFrom) -> Outcome:
    service, table = ctx.service, await history.revisited(ctx, verb.game)
    if (game := history_of(table, await service.games.log(table))) is None:
        raise Refusal("This game's log is damaged in storage, so its turns cannot be played again.")
    start, opening = second_try(*game, verb.turn, service.rng)
    team = _team(table)
    own = team.pop(ctx.user, [])
    if own and team and verb.together is None:
        return with_whom_page(verb, list(team))
    if not own or (team and not verb.together):
        players, team = [Player(ctx.user)], {}
    else:
        players = [Player(ctx.user, role=role) for role in own]
    held = sum(map(len, team.values()))
    players += [Player(computer=True) for _ in range(len(start.roles) - len(players) - held)]
    scenario = Scenario("second-try", start, opening, verb.turn, table.shown_deal)
    lobby = NewLobby(table.options, players, scenario=scenario, invited=team)
    return await threads.place(ctx, lobby, verb.in_thread or None, replace(verb, in_thread=True))


def _team(table: Table) -> dict[User, list[Role]]:
    team: dict[User, list[Role]] = {}
    for player, role in zip(table.players, table.position.roles, strict=True):
        if user := player.user or player.deputy:
            team.setdefault(user, []).append(role)
    return team

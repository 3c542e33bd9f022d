"""Play from here: a lobby at a turn of a finished game."""

from msgspec.structs import replace

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, NewLobby, Outcome
from bot.chat.pages.scenario import with_whom_page
from bot.chat.steps import history, threads
from bot.host.history import history as history_of
from bot.host.lobby import Team, own_options
from bot.host.newcomers import check_not_playing
from bot.host.player import Player
from bot.host.scenario import Scenario
from engine.refusal import Refusal
from engine.second_try import second_try


async def play_from(ctx: Context, verb: verbs.PlayFrom) -> Outcome:
    service, table = ctx.service, await history.revisited(ctx, verb.game, verb)
    if table.shown_deal:
        check_not_playing(await service.deals.past(table.guild, table.shown_deal, ctx.user))
    if (game := history_of(table, await service.games.log(table))) is None:
        raise Refusal("This game's log is damaged in storage, so its turns cannot be played again.")
    start, opening = second_try(*game, verb.turn, service.rng)
    people = zip((each.user or each.deputy for each in table.players), start.roles, strict=True)
    players, invited = Team.of([Player(user, role=role) for user, role in people if user], ctx.user)
    if players and invited and verb.together is None:
        return with_whom_page(verb, list(invited))
    if not players or (invited and not verb.together):
        players, invited = [Player(ctx.user)], {}
    held = sum(map(len, invited.values()))
    players += [Player(computer=True) for _ in range(len(start.roles) - len(players) - held)]
    scenario = Scenario("second-try", start, opening, verb.turn, table.shown_deal)
    lobby = NewLobby(own_options(table), players, scenario=scenario, invited=invited)
    return await threads.place(ctx, lobby, verb.in_thread or None, replace(verb, in_thread=True))

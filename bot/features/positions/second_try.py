"""Play from here: a lobby at a turn of a finished game."""

from functools import partial
from typing import Annotated

from bot.features.deals.spoilers import revisited
from bot.features.threads.placement import place
from bot.host.history import second_try_at
from bot.host.lobby import NewLobby, Team, own_options
from bot.host.newcomers import check_not_playing
from bot.host.player import Player
from bot.ui.arguments import Flag, Large, OneOf, Small
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PRIMARY, Button, Page, in_rows
from bot.ui.words import mention
from engine.language import _, listed


@control("playfrom")
async def play_from(
    ctx: Context,
    game: Large,
    turn: Small,
    together: Annotated[bool | None, OneOf.in_order(None, False, True)] = None,
    in_thread: Flag = False,
) -> Outcome:
    again = partial(play_from.press, game, turn)
    service, table = ctx.service, await revisited(ctx, game, again(together, in_thread))
    if table.shown_deal:
        check_not_playing(await service.deals.past(table.guild, table.shown_deal, ctx.user))
    scenario = second_try_at(table, await service.games.log(table), turn, service.rng)
    people = zip((each.user or each.deputy for each in table.players), scenario.roles, strict=True)
    players, invited = Team.of([Player(user, role=role) for user, role in people if user], ctx.user)
    if players and invited and together is None:
        buttons = [
            Button(_("With the same people"), again(True, in_thread), PRIMARY),
            Button(_("Alone, with computers"), again(False, in_thread)),
        ]
        question = _(
            "Play on from turn {turn} with whom? The same people means inviting {players}.",
            turn=turn,
            players=listed(map(mention, invited)),
        )
        return Page(question, in_rows(buttons))
    if not players or (invited and not together):
        players, invited = [Player(ctx.user)], {}
    held = sum(map(len, invited.values()))
    players += [Player(computer=True) for _seat in range(scenario.seats - len(players) - held)]
    lobby = NewLobby(own_options(table), players, scenario=scenario, invited=invited)
    return await place(ctx, lobby, in_thread or None, again(together, True))

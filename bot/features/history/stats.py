"""Finished games, counted."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.features.deals.lines import team_text
from bot.host.player import User
from bot.host.scores import RANKED, League
from bot.store.games import Result
from bot.store.standings import Streak, Team
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.front_end import Person
from bot.ui.page import Embed, Page, Section
from bot.ui.words import DIFFICULTY_NAMES, mention
from engine.language import _, lazy, ngettext, role_name, speaking, spoken
from engine.pieces import DIFFICULTIES, Role

BEST_TEAMS = 5
_BEST = {"unaided": lazy("**Best teams**"), "aided": lazy("**Best teams with hints or computer seats**")}


def _won_of(name: str, won: int, played: int) -> str:
    # Translators: {name} is a difficulty, a role or a team. It has won {n} games of those that it has played.
    return ngettext(
        "{name}: {n} of {played} won", "{name}: {n} of {played} won", won, name=name, played=played
    )


def _tally(results: Sequence[Result], had_computer: bool, by_role: bool) -> list[str]:
    won, played = Counter[str](), Counter[str]()
    for result in results:
        name = result.role if by_role else result.difficulty
        if name and bool(result.had_computer) == had_computer:
            won[name] += result.won
            played[name] += result.played
    if by_role:
        return sorted(_won_of(role_name(Role(name)), won[name], played[name]) for name in played)
    return [
        _won_of(DIFFICULTY_NAMES[name](), won[name], played[name]) for name in DIFFICULTIES if name in played
    ]


Record = tuple[Sequence[Result], Sequence[Result]]
"""By difficulty, and by role."""


def _feats(user: User, streak: Streak, best: Mapping[League, Sequence[Team]]) -> list[str]:
    """In the message's own text, since they name people."""
    lines = []
    for league, teams in best.items():
        lines += [_BEST[league]()] * bool(teams)
        lines += [f"{n}. {_won_of(team_text(t.people), t.won, t.played)}" for n, t in enumerate(teams, 1)]
    if streak.best:
        lines.append(
            ngettext(
                "**Streak** of {player}: {n} win in a row, at best {best}.",
                "**Streak** of {player}: {n} wins in a row, at best {best}.",
                streak.current,
                player=mention(user),
                best=streak.best,
            )
        )
    return lines


def stats_page(
    user: User, server: Record, player: Record, streak: Streak, best: Mapping[League, Sequence[Team]]
) -> Page:
    card = Embed(title=_("Results"))
    for headings, (by_difficulty, by_role) in (
        ((_("This server"), _("This server, with computer seats")), server),
        ((_("The player"), _("The player, with computer seats")), player),
    ):
        for had_computer, name in zip((False, True), headings, strict=True):
            if lines := _tally(by_difficulty, had_computer, False):
                value = "\n".join([*lines, "", *_tally(by_role, had_computer, True)])
                card.sections.append(Section(name, value.strip(), inline=True))
    if not card.sections:
        card.text = _("No game has been finished in this server yet.")
    elif not player[0]:
        card.sections.append(Section(_("The player"), _("No finished game here yet."), inline=True))
    heading = _("This server, and {player}:", player=mention(user))
    return Page("\n".join([heading, *_feats(user, streak, best)]), embed=card)


@control("stats")
async def show_stats(ctx: Context, *, player: Person | None = None) -> Outcome:
    results, (guild, _channel) = ctx.service.games.results, ctx.place()
    user = player.id if player else ctx.user
    await ctx.front_end.expect_a_wait(public=ctx.typed)
    server = await results(guild), await results(guild, by_role=True)
    own = await results(guild, user), await results(guild, user, by_role=True)
    standings = ctx.service.standings
    best = {league: await standings.best_teams(guild, league, BEST_TEAMS) for league in RANKED}
    with speaking(await ctx.public_language() if ctx.typed else spoken()):
        page = stats_page(user, server, own, await standings.streak(guild, user), best)
    page.public = ctx.typed
    return page

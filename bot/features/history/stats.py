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
from bot.ui.words import mention
from engine.language import speaking, spoken
from engine.pieces import DIFFICULTIES
from render.words import counted

BEST_TEAMS = 5


def _tally(results: Sequence[Result], had_computer: bool, by_role: bool) -> list[str]:
    won, played = Counter[str](), Counter[str]()
    for result in results:
        name = result.role if by_role else result.difficulty
        if name and bool(result.had_computer) == had_computer:
            won[name] += result.won
            played[name] += result.played
    names = sorted(played) if by_role else [name for name in DIFFICULTIES if name in played]
    return [f"{name.title()}: {won[name]} of {played[name]} won" for name in names]


Record = tuple[Sequence[Result], Sequence[Result]]
"""By difficulty, and by role."""


def _feats(user: User, streak: Streak, best: Mapping[League, Sequence[Team]]) -> list[str]:
    """In the message's own text, since they name people."""
    lines = []
    for league, teams in best.items():
        lines += [f"**Best teams{' with hints or computer seats' * (league == 'aided')}**"] * bool(teams)
        lines += [f"{n}. {team_text(t.people)}: {t.won} of {t.played} won" for n, t in enumerate(teams, 1)]
    if streak.best:
        wins = counted(streak.current, "win")
        lines.append(f"**Streak** of {mention(user)}: {wins} in a row, at best {streak.best}.")
    return lines


def stats_page(
    user: User, server: Record, player: Record, streak: Streak, best: Mapping[League, Sequence[Team]]
) -> Page:
    card = Embed(title="Results")
    for heading, (by_difficulty, by_role) in (("This server", server), ("The player", player)):
        for had_computer, name in ((False, heading), (True, f"{heading}, with computer seats")):
            if lines := _tally(by_difficulty, had_computer, False):
                value = "\n".join([*lines, "", *_tally(by_role, had_computer, True)])
                card.sections.append(Section(name, value.strip(), inline=True))
    if not card.sections:
        card.text = "No game has been finished in this server yet."
    elif not player[0]:
        card.sections.append(Section("The player", "No finished game here yet.", inline=True))
    return Page("\n".join([f"This server, and {mention(user)}:", *_feats(user, streak, best)]), embed=card)


@control("stats")
async def show_stats(ctx: Context, *, player: Person | None = None) -> Outcome:
    results, (guild, _) = ctx.service.games.results, ctx.place()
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

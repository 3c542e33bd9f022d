"""A person's games, preferences and results, and the help."""

from collections import Counter
from collections.abc import Sequence

from bot.chat.page import Button, Page, embed, in_rows, mention
from bot.chat.scene import link_to
from bot.host.preferences import Preferences
from bot.host.table import Duty, Table, User
from bot.store.games import Result
from engine.pieces import DIFFICULTIES

MOST_GAMES = 25
CHOICES: tuple[tuple[str, tuple[object, ...]], ...] = (
    ("prompts", ("every", "when-it-matters", None)),
    ("move_my_pawn", (False, True)),
    ("share_cards", (False, True)),
    ("dm_turns", (False, True)),
)
"""The preferences that buttons set. Controls name them by their places here."""
_DUTIES: dict[Duty, str] = {
    "turn": "your turn",
    "discard": "you must discard",
    "forecast": "order your Forecast",
    "consent": "a teammate is asking you",
    "window": "play an Event, or pass",
}
_MODES = {
    "every": "ask me at every window",
    "when-it-matters": "ask me only when it matters",
    None: "as each table has chosen",
}
HELP = """\
**Start:** `/pandemic start` opens a lobby. Press **Join**, then **Begin**. Alone? **Add computer**.
**Play:** use the buttons under the board, or type `/move`, `/treat`, `/build`, `/share`, `/cure` and \
`/retrieve`, then `/end`. `/undo` takes a move back, and `/plan` tries a whole turn first.
**Events:** you are asked at every chance. `/event` plays one unasked, and `/pass` can answer in advance.
**Look:** `/board`, `/hand`, `/piles`, `/log`, `/odds`, `/hint` and `/rules`.
**You:** `/games` lists your games. `/preferences` sets quiet hours, standing consent and fewer prompts.
**The table:** `/pandemic` with `status`, `configure`, `pause`, `resume`, `leave`, `replace`, `abandon`, \
`rematch`, `export`, `stats` or `forget-me`."""


def help_page() -> Page:
    card = embed(HELP, "Playing Pandemic here")
    card.set_footer(text="An unofficial fan project, with its own art and wording.")
    buttons = [Button("First-game guide", "rules", (1,)), Button("Reference card", "rules", (0,))]
    return Page(rows=in_rows(buttons), embed=card)


def games_page(tables: Sequence[Table], user: User) -> Page:
    def duties(table: Table) -> list[str]:
        waits = table.waits_on(user) if table.status == "playing" and not table.paused else []
        return list(dict.fromkeys(_DUTIES[wait.duty] for wait in waits))

    lines = []
    for table in sorted(tables, key=lambda table: not duties(table))[:MOST_GAMES]:
        state = (
            "paused" if table.paused else f"turn {table.turn}" if table.status == "playing" else table.status
        )
        waiting = f": **{'; '.join(duties(table))}**" if duties(table) else ""
        lines.append(f"{'🔔' if waiting else '▫️'} {link_to(table)} {state}{waiting}")
    if len(tables) > MOST_GAMES:
        lines.append(f"… and {len(tables) - MOST_GAMES} more.")
    return Page(
        embed=embed("\n".join(lines) or "You are in no game. `/pandemic start` opens one.", "Your games")
    )


def preferences_page(chosen: Preferences) -> Page:
    quiet = "–".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in chosen.quiet or ()) or "none"
    lines = [
        f"**Event windows:** {_MODES[chosen.prompts]}",
        f"**Moving my pawn:** {'always allowed' if chosen.move_my_pawn else 'ask me'}",
        f"**Sharing cards with me:** {'always allowed' if chosen.share_cards else 'ask me'}",
        f"**Turn pings:** in the channel{' and by DM' if chosen.dm_turns else ''}",
        f"**Quiet hours:** {quiet}, time zone `{chosen.time_zone}`. Set both with `/preferences`.",
    ]
    modes = [
        Button(label, "prefer", (0, n))
        for n, label in enumerate(("Ask at every window", "Ask only when it matters", "Follow the table"))
        if CHOICES[0][1][n] != chosen.prompts
    ]
    switches = [
        Button(labels[now], "prefer", (n, int(not now)))
        for n, now, labels in (
            (1, chosen.move_my_pawn, ("Allow moving my pawn", "Ask before moving my pawn")),
            (2, chosen.share_cards, ("Allow sharing cards", "Ask before sharing cards")),
            (3, chosen.dm_turns, ("DM me my turns", "Stop turn DMs")),
        )
    ]
    return Page(rows=[*in_rows(modes), *in_rows(switches)], embed=embed("\n".join(lines), "Your preferences"))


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


def stats_page(user: User, server: Record, player: Record) -> Page:
    card = embed(title="Results")
    for heading, (by_difficulty, by_role) in (("This server", server), ("The player", player)):
        for had_computer in (False, True):
            if lines := _tally(by_difficulty, had_computer, False):
                value = "\n".join([*lines, "", *_tally(by_role, had_computer, True)])
                card.add_field(name=heading + ", with computer seats" * had_computer, value=value.strip())
    if not card.fields:
        card.description = "No game has been finished in this server yet."
    return Page(f"This server, and {mention(user)}:", embed=card, public=True)

"""A person's preferences, with the buttons that change them."""

from bot.chat.page import Button, Page, embed, in_rows
from bot.chat.typed import zone_text
from bot.host.preferences import Preferences

CHOICES: tuple[tuple[str, tuple[object, ...]], ...] = (
    ("prompts", ("every", "when-it-matters", None)),
    ("move_my_pawn", (False, True)),
    ("share_cards", (False, True)),
    ("dm_turns", (False, True)),
)
"""The preferences that buttons set. Controls name them by their places here."""
MODES: dict[object, str] = {
    "every": "ask me at every window",
    "when-it-matters": "ask me only when it matters",
    None: "as each table has chosen",
}


def preferences_page(chosen: Preferences) -> Page:
    quiet = "–".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in chosen.quiet or ()) or "none"
    lines = [
        f"**Event windows:** {MODES[chosen.prompts]}",
        f"**Moving my pawn:** {'always allowed' if chosen.move_my_pawn else 'ask me'}",
        f"**Sharing cards with me:** {'always allowed' if chosen.share_cards else 'ask me'}",
        f"**Turn pings:** in the channel{' and by DM' if chosen.dm_turns else ''}",
        f"**Quiet hours:** {quiet}, time zone `{zone_text(chosen.time_zone)}`. Set both with `/preferences`.",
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

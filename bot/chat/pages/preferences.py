"""A person's preferences, with the buttons that change them."""

from bot.chat.controls.verbs import Prefer, Preference
from bot.chat.page import Button, Page, embed, in_rows
from bot.chat.typed import zone_text
from bot.host.preferences import Preferences

_LABELS = {
    Preference.ASK_EVERY: "Ask at every window",
    Preference.ASK_WHEN_IT_MATTERS: "Ask only when it matters",
    Preference.ASK_AS_THE_TABLE: "Follow the table",
    Preference.ASK_TO_MOVE: "Ask before moving my pawn",
    Preference.ALLOW_MOVING: "Allow moving my pawn",
    Preference.ASK_TO_SHARE: "Ask before sharing cards",
    Preference.ALLOW_SHARING: "Allow sharing cards",
    Preference.NO_TURN_DMS: "Stop turn DMs",
    Preference.TURN_DMS: "DM me my turns",
}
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
    modes: list[Button] = []
    switches: list[Button] = []
    for preference, label in _LABELS.items():
        name, value = preference.value
        if getattr(chosen, name) != value:
            (modes if name == "prompts" else switches).append(Button(label, Prefer(preference)))
    return Page(rows=[*in_rows(modes), *in_rows(switches)], embed=embed("\n".join(lines), "Your preferences"))

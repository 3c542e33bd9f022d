"""A person's preferences, with the buttons that change them."""

from contextlib import suppress
from enum import Enum
from typing import Annotated, Any

from msgspec.structs import replace

from bot.features.prompts.questions import own_prompt
from bot.host.preferences import Preferences
from bot.host.requests import Appear, Asker
from bot.ui.arguments import Language, OneOf
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Button, Embed, Menu, Option, Page, in_rows
from bot.ui.times.zones import zone_text
from engine.language import LANGUAGES, Lazy, _, language_name, lazy, pgettext, speaking, spoken
from engine.refusal import Refusal


class Preference(Enum):
    """A preference and a value for it, as a button sets them."""

    ASK_EVERY = ("prompts", "every")
    ASK_WHEN_IT_MATTERS = ("prompts", "when-it-matters")
    ASK_AS_THE_TABLE = ("prompts", None)
    ASK_TO_MOVE = ("move_my_pawn", False)
    ALLOW_MOVING = ("move_my_pawn", True)
    ASK_TO_SHARE = ("share_cards", False)
    ALLOW_SHARING = ("share_cards", True)
    NO_TURN_DMS = ("dm_turns", False)
    TURN_DMS = ("dm_turns", True)


_PREFERENCES = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1)]


@control("preferences")
async def show_preferences(ctx: Context) -> Page:
    return await change_preferences(ctx)


async def change_preferences(ctx: Context, **changes: Any) -> Page:
    service, user = ctx.service, ctx.user
    old = (await service.people.preferences([user]))[user]
    new = replace(old, **changes)
    if new != old:
        new = replace(new, app_language=ctx.app_language or new.app_language)
        await service.people.set_preferences(user, new)
        # An open window or a running clock follows the change at once.
        appear = Appear((new.quiet, new.time_zone) != (old.quiet, old.time_zone), new_preferences=True)
        for game in await service.games.of_user(user, "lobby", "playing"):
            with suppress(Refusal):
                await service.submit(game, Asker(user), appear)
    with speaking(
        await service.people.language(user, ctx.app_language) if "language" in changes else spoken()
    ):
        return preferences_page(new)


@control("tongue")
async def prefer_language(ctx: Context, language: Language) -> Page:
    return await change_preferences(ctx, language=language or None)


@control("prefer")
async def prefer(
    ctx: Context, preference: Annotated[Preference, OneOf(dict(zip(_PREFERENCES, Preference, strict=True)))]
) -> Outcome:
    name, value = preference.value
    page = await change_preferences(ctx, **{name: value})
    if name != "prompts" or not (ctx.control and ctx.control.game):
        return page
    # The button stood on an Event prompt, whose question may still be open.
    page = own_prompt(await ctx.scene(), ctx.user) or Page()
    line = _("Event windows, in all your games: {choice}.", choice=MODES[value])
    page.text = f"{line}\n{page.text}".strip()
    return page


_LABELS = {
    Preference.ASK_EVERY: lazy("Ask at every window"),
    Preference.ASK_WHEN_IT_MATTERS: lazy("Ask only when it matters"),
    Preference.ASK_AS_THE_TABLE: lazy("Follow the table"),
    Preference.ASK_TO_MOVE: lazy("Ask before moving my pawn"),
    Preference.ALLOW_MOVING: lazy("Allow moving my pawn"),
    Preference.ASK_TO_SHARE: lazy("Ask before sharing cards"),
    Preference.ALLOW_SHARING: lazy("Allow sharing cards"),
    Preference.NO_TURN_DMS: lazy("Stop turn DMs"),
    Preference.TURN_DMS: lazy("DM me my turns"),
}
MODES: dict[object, Lazy] = {
    "every": lazy("ask me at every window"),
    "when-it-matters": lazy("ask me only when it matters"),
    None: lazy("as each table has chosen"),
}


def preferences_page(chosen: Preferences) -> Page:
    quiet = "–".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in chosen.quiet or ())
    allowed = {True: _("always allowed"), False: _("ask me")}
    lines = [
        _("**Event windows:** {choice}", choice=MODES[chosen.prompts]),
        # Translators: Here and in the next, {choice} is "always allowed" or "ask me".
        _("**Moving my pawn:** {choice}", choice=allowed[chosen.move_my_pawn]),
        _("**Sharing cards with me:** {choice}", choice=allowed[chosen.share_cards]),
        _("**Turn pings:** in the channel and by DM")
        if chosen.dm_turns
        else _("**Turn pings:** in the channel"),
        _(
            "**Quiet hours:** {hours}, time zone `{zone}`. Set both with `/preferences`.",
            hours=quiet or pgettext("quiet hours", "none"),
            zone=zone_text(chosen.time_zone),
        ),
    ]
    modes: list[Button] = []
    switches: list[Button] = []
    for preference, label in _LABELS.items():
        name, value = preference.value
        if getattr(chosen, name) != value:
            (modes if name == "prompts" else switches).append(Button(label(), prefer.press(preference)))
    names = {"": _("As in my Discord"), **{each: language_name(each) for each in LANGUAGES}}
    lines.append(_("**Language:** {language}", language=names.get(chosen.language or "", names[""])))
    languages = Menu(
        _("🌐 Language…"), [Option(name, prefer_language.press(each)) for each, name in names.items()]
    )
    return Page(
        rows=[*in_rows(modes), *in_rows(switches), languages],
        embed=Embed("\n".join(lines), _("Your preferences")),
    )

"""How a table has chosen to play. An option is declared here alone: commands, menus and summaries follow."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_type_hints

from msgspec import Meta, Struct

from engine.language import Lazy, lazy, lazy_pgettext

MINUTE, HOUR, DAY = 60, 3600, 86400

Difficulty: TypeAlias = Literal["introductory", "standard", "heroic"]
Hands: TypeAlias = Literal["open", "private"]
Roles: TypeAlias = Literal["dealt", "chosen"]
Pace: TypeAlias = Literal["by-post", "live"]
Prompts: TypeAlias = Literal["every", "when-it-matters"]
Advice: TypeAlias = Literal["free", "by-invitation"]
Asking: TypeAlias = Literal["ask", "standing"]
Computers: TypeAlias = Literal["at-once", "show-plan"]
Seconds: TypeAlias = Annotated[int, Meta(ge=0, le=30 * DAY)]


class Choice(NamedTuple):
    number: int
    """Names it in posted controls, so it never changes."""
    value: str | bool
    label: Lazy
    meaning: Lazy


@dataclass(frozen=True)
class About:
    description: str
    """Of the commands' option, and translated with the commands."""
    choices: tuple[Choice, ...] = ()
    """Without any, the option is a length of time."""
    summaries: tuple[Lazy, ...] = ()
    """For a length of time: when it is set, and when it is off."""
    fixed_at_the_deal: bool = False
    at_start: bool = True
    """Whether `/pandemic start` takes it, or only `/pandemic configure`."""


class Options(Struct, frozen=True):
    """None stands for a default that depends on the other options. A time of 0 means never."""

    difficulty: Annotated[
        Difficulty,
        About(
            "Four, five or six Epidemics",
            (
                Choice(0, "introductory", lazy("Introductory"), lazy("Four Epidemics")),
                Choice(1, "standard", lazy("Standard"), lazy("Five Epidemics")),
                Choice(2, "heroic", lazy("Heroic"), lazy("Six Epidemics")),
            ),
            fixed_at_the_deal=True,
        ),
    ] = "introductory"
    hands: Annotated[
        Hands | None,
        About(
            "Open to all, or private; by default open only in an introductory game",
            (
                Choice(3, "open", lazy("Open hands"), lazy("Everyone sees every card")),
                Choice(4, "private", lazy("Private hands"), lazy("Your cards come by DM")),
            ),
            fixed_at_the_deal=True,
        ),
    ] = None
    roles: Annotated[
        Roles,
        About(
            "Dealt at random, or chosen in the lobby",
            (
                Choice(5, "dealt", lazy("Dealt roles"), lazy("Roles are dealt at random")),
                Choice(6, "chosen", lazy("Chosen roles"), lazy("Pick your role in the lobby")),
            ),
            fixed_at_the_deal=True,
        ),
    ] = "dealt"
    pace: Annotated[
        Pace,
        About(
            "Over days by post, or live",
            (
                Choice(
                    7,
                    "by-post",
                    lazy_pgettext("pace", "By post"),
                    lazy("Hours to answer, over days or weeks"),
                ),
                Choice(8, "live", lazy_pgettext("pace", "Live"), lazy("Everyone is here now")),
            ),
        ),
    ] = "by-post"
    prompts: Annotated[
        Prompts,
        About(
            "Ask Event holders at every window, or only when it matters",
            (
                Choice(9, "every", lazy("Ask at every window"), lazy("Event holders never miss a chance")),
                Choice(10, "when-it-matters", lazy("Ask only when it matters"), lazy("Far fewer waits")),
            ),
        ),
    ] = "every"
    advice: Annotated[
        Advice,
        About(
            "Free, or only once the active player invites it",
            (
                Choice(11, "free", lazy("Free advice"), lazy("Anyone may suggest a plan at any time")),
                Choice(
                    12,
                    "by-invitation",
                    lazy("Advice by invitation"),
                    lazy("State a goal first, and ask for advice"),
                ),
            ),
        ),
    ] = "free"
    hints: Annotated[
        bool | None,
        About(
            "Whether /hint works",
            (
                Choice(13, True, lazy("Hints on"), lazy("The computer suggests moves when asked")),
                Choice(14, False, lazy("Hints off"), lazy("No suggestions from the computer")),
            ),
            at_start=False,
        ),
    ] = None
    window: Annotated[
        Seconds | None,
        About(
            "How long an Event window stays open, such as 6h; or off, or default",
            summaries=(lazy("An Event window passes after {duration}."), lazy("Event windows never expire.")),
            at_start=False,
        ),
    ] = None
    reminder: Annotated[
        Seconds | None,
        About(
            "How long until the first reminder, such as 2 days; or off, or default",
            summaries=(lazy("A reminder comes after {duration}."), lazy("No reminders are sent.")),
            at_start=False,
        ),
    ] = None
    consent: Annotated[
        Asking,
        About(
            "Ask before moving a teammate's pawn or sharing a card, or take their yes for given",
            (
                Choice(15, "ask", lazy("Ask for consent"), lazy("A teammate says yes to each move or share")),
                Choice(
                    16, "standing", lazy("Standing consent"), lazy("No wait for a yes; anyone can opt out")
                ),
            ),
            fixed_at_the_deal=True,
        ),
    ] = "ask"
    computers: Annotated[
        Computers,
        About(
            "Computers play at once, or show their plan and wait for a tap",
            (
                Choice(17, "at-once", lazy("Computers play at once"), lazy("No wait for a computer's turn")),
                Choice(
                    18,
                    "show-plan",
                    lazy("Computers show their plan"),
                    lazy("They wait for a tap, and hear suggestions"),
                ),
            ),
        ),
    ] = "at-once"

    @property
    def open_hands(self) -> bool:
        return self.hands == "open" if self.hands else self.difficulty == "introductory"

    @property
    def live(self) -> bool:
        return self.pace == "live"

    @property
    def window_seconds(self) -> int:
        return (MINUTE if self.live else 12 * HOUR) if self.window is None else self.window

    @property
    def reminder_seconds(self) -> int:
        return (3 * MINUTE if self.live else DAY) if self.reminder is None else self.reminder

    @property
    def timing(self) -> tuple[Pace, int, int]:
        return self.pace, self.window_seconds, self.reminder_seconds


QUICK = {"hands": "open", "prompts": "when-it-matters", "consent": "standing"}
"""The options of a quick table."""
ABOUT: dict[str, About] = {
    name: hint.__metadata__[0] for name, hint in get_type_hints(Options, include_extras=True).items()
}
CHOICES = {choice.number: (name, choice) for name, about in ABOUT.items() for choice in about.choices}
"""By number, each with its option's name."""

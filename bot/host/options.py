"""How a table has chosen to play. An option is declared here alone: commands, menus and summaries follow."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, TypeAlias, get_type_hints

from msgspec import Meta, Struct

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
    label: str
    meaning: str


@dataclass(frozen=True)
class About:
    description: str
    choices: tuple[Choice, ...] = ()
    """Without any, the option is a length of time."""
    summaries: tuple[str, str] = ("", "")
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
                Choice(0, "introductory", "Introductory", "Four Epidemics"),
                Choice(1, "standard", "Standard", "Five Epidemics"),
                Choice(2, "heroic", "Heroic", "Six Epidemics"),
            ),
            fixed_at_the_deal=True,
        ),
    ] = "introductory"
    hands: Annotated[
        Hands | None,
        About(
            "Open to all, or private; by default open only in an introductory game",
            (
                Choice(3, "open", "Open hands", "Everyone sees every card"),
                Choice(4, "private", "Private hands", "Your cards come by DM"),
            ),
            fixed_at_the_deal=True,
        ),
    ] = None
    roles: Annotated[
        Roles,
        About(
            "Dealt at random, or chosen in the lobby",
            (
                Choice(5, "dealt", "Dealt roles", "Roles are dealt at random"),
                Choice(6, "chosen", "Chosen roles", "Pick your role in the lobby"),
            ),
            fixed_at_the_deal=True,
        ),
    ] = "dealt"
    pace: Annotated[
        Pace,
        About(
            "Over days by post, or live",
            (
                Choice(7, "by-post", "By post", "Hours to answer, over days or weeks"),
                Choice(8, "live", "Live", "Everyone is here now"),
            ),
        ),
    ] = "by-post"
    prompts: Annotated[
        Prompts,
        About(
            "Ask Event holders at every window, or only when it matters",
            (
                Choice(9, "every", "Ask at every window", "Event holders never miss a chance"),
                Choice(10, "when-it-matters", "Ask only when it matters", "Far fewer waits"),
            ),
        ),
    ] = "every"
    advice: Annotated[
        Advice,
        About(
            "Free, or only once the active player invites it",
            (
                Choice(11, "free", "Free advice", "Anyone may suggest a plan at any time"),
                Choice(12, "by-invitation", "Advice by invitation", "State a goal first, and ask for advice"),
            ),
        ),
    ] = "free"
    hints: Annotated[
        bool | None,
        About(
            "Whether /hint works",
            (
                Choice(13, True, "Hints on", "The computer suggests moves when asked"),
                Choice(14, False, "Hints off", "No suggestions from the computer"),
            ),
            at_start=False,
        ),
    ] = None
    window: Annotated[
        Seconds | None,
        About(
            "How long an Event window stays open, such as 6h; or off, or default",
            summaries=("An Event window passes after {}.", "Event windows never expire."),
            at_start=False,
        ),
    ] = None
    reminder: Annotated[
        Seconds | None,
        About(
            "How long until the first reminder, such as 2 days; or off, or default",
            summaries=("A reminder comes after {}.", "No reminders are sent."),
            at_start=False,
        ),
    ] = None
    consent: Annotated[
        Asking,
        About(
            "Ask before moving a teammate's pawn or sharing a card, or take their yes for given",
            (
                Choice(15, "ask", "Ask for consent", "A teammate says yes to each move or share"),
                Choice(16, "standing", "Standing consent", "No wait for a yes; anyone can opt out"),
            ),
            fixed_at_the_deal=True,
        ),
    ] = "ask"
    computers: Annotated[
        Computers,
        About(
            "Computers play at once, or show their plan and wait for a tap",
            (
                Choice(17, "at-once", "Computers play at once", "No wait for a computer's turn"),
                Choice(
                    18, "show-plan", "Computers show their plan", "They wait for a tap, and hear suggestions"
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

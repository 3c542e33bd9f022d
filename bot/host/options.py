"""How a table has chosen to play."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

MINUTE, HOUR, DAY = 60, 3600, 86400

Difficulty: TypeAlias = Literal["introductory", "standard", "heroic"]
Hands: TypeAlias = Literal["open", "private"]
Roles: TypeAlias = Literal["dealt", "chosen"]
Pace: TypeAlias = Literal["by-post", "live"]
Prompts: TypeAlias = Literal["every", "when-it-matters"]
Advice: TypeAlias = Literal["free", "by-invitation"]
Seconds: TypeAlias = Annotated[int, Meta(ge=0, le=30 * DAY)]

FIXED_AT_THE_DEAL = ("difficulty", "hands", "roles")


class Options(Struct, frozen=True):
    """None stands for a default that depends on the other options."""

    difficulty: Difficulty = "introductory"
    hands: Hands | None = None
    roles: Roles = "dealt"
    pace: Pace = "by-post"
    prompts: Prompts = "every"
    advice: Advice = "free"
    hints: bool | None = None
    window: Seconds | None = None
    """Seconds until an unanswered window passes; 0 for never."""
    reminder: Seconds | None = None
    """Seconds until the first reminder; 0 for none."""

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

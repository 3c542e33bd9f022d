"""What a person has chosen for all their games, and the arithmetic of their quiet hours."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from bot.host.options import Prompts
from engine.language import ENGLISH


class Preferences(Struct, frozen=True, omit_defaults=True):
    prompts: Prompts | None = None
    """None follows each table's option."""
    move_my_pawn: bool = False
    share_cards: bool = False
    dm_turns: bool = False
    time_zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """From and until, in minutes after local midnight."""
    language: str | None = None
    """None follows their app."""
    app_language: str = ENGLISH
    """When they last played. A DM has nothing else to go by."""

    def _next_quiet(self, moment: float) -> tuple[float, float]:
        """The first quiet stretch that ends after `moment`. All times here are Unix times."""
        assert self.quiet
        zone = ZoneInfo(self.time_zone)
        start, end = (time(*divmod(minutes, 60)) for minutes in self.quiet)
        day = datetime.fromtimestamp(moment, zone).date()
        while (until := datetime.combine(day, end, zone).timestamp()) <= moment:
            day += timedelta(days=1)
        first_day = day - timedelta(days=1) if start > end else day
        return min(datetime.combine(first_day, start, zone).timestamp(), until), until

    def quiet_for(self, moment: float) -> float:
        """Seconds of quiet left; 0 outside quiet hours."""
        if not self.quiet:
            return 0
        start, end = self._next_quiet(moment)
        return end - moment if start <= moment else 0

    def waking_seconds(self, moment: float, until: float) -> float:
        """How much of this time lies outside quiet hours."""
        seconds = 0.0
        while moment < until:
            start, end = self._next_quiet(moment) if self.quiet else (until, until)
            seconds += max(min(start, until) - moment, 0)
            moment = end
        return seconds

    def stretch(self, moment: float, seconds: float) -> float:
        """How long it takes from `moment` for so many seconds outside quiet hours to go by."""
        if not self.quiet:
            return seconds
        reached = moment
        while True:
            start, end = self._next_quiet(reached)
            if reached + seconds < start:
                return reached + seconds - moment
            seconds -= max(start - reached, 0)
            reached = end

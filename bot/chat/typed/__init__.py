"""Times as people type them: durations, closing dates, quiet hours and time zones."""

from bot.chat.typed.closing import closing_time
from bot.chat.typed.durations import duration, duration_text
from bot.chat.typed.hours import quiet_hours
from bot.chat.typed.zones import time_zone, zone_offers, zone_text

__all__ = [
    "closing_time",
    "duration",
    "duration_text",
    "quiet_hours",
    "time_zone",
    "zone_offers",
    "zone_text",
]

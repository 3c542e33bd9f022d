"""Games that end within a few turns. The fixture `short_games` makes every deal `NEARLY_WON`."""

from pathlib import Path

from msgspec.structs import replace

from engine import moves
from engine.record import write_record
from tests.positions import c, player, position

REDS = ["Tokyo", "Osaka", "Seoul", "Beijing"]
NEARLY_WON = position(
    player("Scientist", hand=REDS), player("Medic"), cured=["blue", "yellow", "black"], deck_size=4
)
"""The Scientist can win in turn 1 or 3. Otherwise the Player deck runs out in turn 3."""
PRIVATE = replace(NEARLY_WON, open_hands=False)

RECORD = write_record(
    position(player("Medic", hand=["Lima"]), player("Scientist"), deck_size=3),
    [moves.Drive(0, c("Miami")), moves.Drive(0, c("Bogota"))],
)
WON = (Path(__file__).parents[1] / "games/recorded/three-players-win.json").read_bytes()

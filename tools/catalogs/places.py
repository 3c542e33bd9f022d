"""Cities' names from open data: CLDR's, which Babel has for the cities that name a time zone."""

from babel import Locale
from babel.core import get_global

from engine.names import CITY, FOREIGN, fold
from engine.world import CITY_NAMES

_NAMES = {fold(each): name for name in CITY_NAMES for each in (name, name.removesuffix(" City"))}
_ZONES = {
    _NAMES[town]: zone
    for zone in sorted(get_global("zone_territories"))
    if (town := fold(zone.rpartition("/")[2])) in _NAMES
}
"""By the whole name. A nickname or a foreign name may be another town's."""


def in_cldr(english: str, language: str) -> str | None:
    """CLDR leaves out a name that is the same as the zone's."""
    if english not in _ZONES:
        return None
    return Locale.parse(language).time_zones.get(_ZONES[english], {}).get("city") or english


def is_attested(name: str, english: str, language: str) -> bool:
    """By CLDR, or by GeoNames, whose names come without their languages."""
    known = [english, in_cldr(english, language) or english, *FOREIGN[english]]
    begins_the_english = len(name) > 3 and fold(english).startswith(fold(name))  # FOREIGN leaves those out.
    return begins_the_english or CITY.spellings.get(fold(name)) == english or fold(name) in map(fold, known)

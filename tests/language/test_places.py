"""The cities' names that a new catalog begins with."""

from tools.catalogs.places import in_cldr, is_attested


def test_a_name_comes_from_the_citys_own_time_zone():
    names = [in_cldr(city, "de") for city in ("Moscow", "Mexico City", "Ho Chi Minh City", "Paris")]
    assert names == ["Moskau", "Mexiko-Stadt", "Ho-Chi-Minh-Stadt", "Paris"]


def test_a_namesake_is_neither_filled_in_nor_accepted():
    assert in_cldr("St. Petersburg", "de") is None
    assert not is_attested("Petersburg, Indiana", "St. Petersburg", "de")

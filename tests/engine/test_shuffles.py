"""What a deal promises about the shuffle at each Epidemic."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from engine.deal import intensified
from engine.world import CITIES
from tests.seeded import seeded

keys, epidemics = st.binary(min_size=16, max_size=16).map(bytes.hex), st.integers(1, 6)
piles = st.lists(st.sampled_from(CITIES), min_size=1, unique=True)


@seeded()
@given(piles, keys, epidemics, st.data())
def test_a_pile_is_shuffled_the_same_in_whatever_order_it_lay(pile, key, epidemic, data):
    order = intensified(pile, key, epidemic)
    assert sorted(order) == sorted(pile)
    assert intensified(data.draw(st.permutations(pile)), key, epidemic) == order


@seeded()
@given(piles, piles, keys, epidemics)
def test_cards_more_or_less_leave_the_order_of_the_others(one, other, key, epidemic):
    assert [city for city in intensified(one, key, epidemic) if city in other] == [
        city for city in intensified(other, key, epidemic) if city in one
    ]


@seeded()
@given(st.lists(keys, min_size=2, max_size=2, unique=True))
def test_each_epidemic_of_each_deal_has_an_order_of_its_own(both):
    assert len({intensified(CITIES, key, epidemic) for key in both for epidemic in range(1, 7)}) == 12


def test_every_order_is_as_likely_as_any_other():
    seen = Counter(intensified((0, 1, 11), f"{key:032x}", 1) for key in range(6000))
    assert len(seen) == 6
    assert all(900 < count < 1100 for count in seen.values())

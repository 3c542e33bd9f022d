import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.pieces import CARD_NAMES, EVENTS, Role
from render.rulebook import EVENT_EFFECTS, GUIDE, POWERS, REFERENCE, TOPICS, search


def test_every_role_and_event_has_a_topic_and_a_short_line():
    assert {*Role, *(CARD_NAMES[card] for card in EVENTS)} <= {topic.title for topic in TOPICS}
    assert set(POWERS) == set(Role)
    assert set(EVENT_EFFECTS) == set(EVENTS)
    assert all(len(line) <= 100 for line in EVENT_EFFECTS.values())


def test_every_topic_fits_a_message_and_is_found_by_its_title():
    for topic in TOPICS:
        assert len(topic.text) <= 1800
        assert len(topic.title) <= 100
        assert search(topic.title)[0] is topic


def test_an_empty_search_starts_with_the_reference_and_the_guide():
    assert search("  ")[:2] == [REFERENCE, GUIDE]
    assert (REFERENCE.title, GUIDE.title) == ("Reference card", "Your first game")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("med", "Medic"),
        ("MEDCI", "Medic"),
        ("quarentine", "Quarantine Specialist"),
        ("quaren", "Quarantine Specialist"),
        ("epidemics", "Epidemic"),
        ("intensify", "Epidemic"),
        ("trade", "Share knowledge"),
        ("how do I cure?", "Discover a cure"),
        ("chain", "Outbreaks"),
        ("outbrake", "Outbreaks"),
        ("discard", "Hand limit"),
        ("quiet", "One Quiet Night"),
        ("onequietnight", "One Quiet Night"),
        ("lose", "Losing"),
        ("events", "When to play Events"),
        ("sydney", "Drive or ferry"),
        ("tips", "Your first game"),
    ],
)
def test_the_best_topic_comes_first(typed, title):
    assert search(typed)[0].title == title


def test_nonsense_finds_nothing():
    assert search("xyzzyq") == []


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text())
def test_any_text_gives_a_list_that_fits_autocomplete(text):
    found = search(text)
    assert len(set(found)) == len(found) <= 25

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.pieces import CARD_NAMES, EVENTS, Role
from render.rulebook import GUIDE, POWERS, REFERENCE, TOPICS, search
from tests.seeded import seeded
from tests.wording import of_the_wording

pytestmark = of_the_wording


def test_every_role_and_event_has_a_topic_and_every_role_a_short_line():
    assert {*Role, *(CARD_NAMES[card] for card in EVENTS)} <= {topic.title for topic in TOPICS}
    assert set(POWERS) == set(Role)


def test_every_topic_fits_a_message_and_is_found_by_its_title():
    for topic in TOPICS:
        assert len(topic.text) <= 1800
        assert len(topic.title) <= 100
        assert search(topic.title)[0] == topic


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


QUESTIONS = {
    "A turn": "how many actions; How many actions do I get per turn?; do I have to use all my actions",
    "Share knowledge": "can I trade cards; how do I give a card to another player?; can we swap cards",
    "Losing": "what happens when cubes run out; what if the deck runs out; how do we lose; out of cubes",
    "Winning": "how do we win; do we need to eradicate to win",
    "One Quiet Night": "oqn; O.Q.N.; when can I play quiet night",
    "Resilient Population": "rp; what does rp do",
    "Contingency Planner": "cp; can the planner reuse an event",
    "Operations Expert": "oe; can ops build without a card",
    "Medic": "does the medic treat all cubes; what is the Medic's power",
    "Researcher": "can the researcher give any card",
    "Scientist": "how many cards does the scientist need to cure",
    "Hand limit": "how many cards can I hold; what if I have 8 cards; do events count toward the hand limit",
    "Discover a cure": "how many cards for a cure; where can I cure",
    "Outbreaks": "what is an outbreak; what happens with a 4th cube; how many cubes can a city have",
    "Epidemic": "what happens in an epidemic; what if I draw an epidemic",
    "Setup and difficulty": "how many epidemics are there; how many cards do we start with",
    "Dispatcher": "can I move other players",
    "Your first game": "how to play",
    "Reference card": "what are the actions",
    "Who starts": "who goes first",
    "Build a research station": "how many stations are there; how do I build",
    "When to play Events": "does an event cost an action; can I play an event on another player's turn",
    "Drawing cards": "how many cards do I draw",
    "Treat disease": "how do I remove cubes",
    "Open and private hands": "can I show my cards",
    "Drive or ferry": "how do I move",
    "Infect step": "what is the infection rate",
}


@pytest.mark.parametrize(("title", "questions"), QUESTIONS.items())
def test_a_question_finds_the_topic_that_answers_it(title, questions):
    for question in questions.split("; "):
        assert search(question)[0].title == title, question


def test_nonsense_finds_nothing():
    assert search("xyzzyq") == []


@seeded(50)
@given(st.text())
def test_any_text_gives_a_list_that_fits_autocomplete(text):
    found = search(text)
    assert len(set(found)) == len(found) <= 25

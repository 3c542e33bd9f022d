"""A message can be reworded in the code, and tests of behavior still hear what they were written for."""

import re

import pytest
from babel.messages.catalog import Catalog

from engine.language import _, ngettext, pgettext, speaking
from tests import wording
from tools.catalogs import rewording
from tools.catalogs.extract import everything, in_code

BEFORE = """
def page(city, n):
    return [
        _("Join"),
        _("It is not your turn."),
        _("Fly to {city}.", city=city),
        pgettext("a vote", "Yes"),
        ngettext("{n} vote.", "{n} votes.", n),
    ]
"""


def found(code, file="page.py"):
    return list(in_code(file, code))


def updated(code):
    catalog = Catalog()
    for each in found(code):
        catalog.add(each.id, None, [(each.file, 0)], context=each.context)
    return catalog


@pytest.fixture
def no_record(tmp_path, monkeypatch):
    monkeypatch.setattr(rewording, "RECORD", tmp_path / "earlier.po")
    rewording.record({})


@pytest.mark.parametrize("is_updated", [False, True])
def test_reworded_messages_are_heard_as_before(no_record, monkeypatch, is_updated):
    code = BEFORE.replace("Join", "Sit down").replace("It is not", "Wait: it isn't").replace("Fly", "Jet")
    code = code.replace("Yes", "Aye").replace("} vote", "} voice")
    if is_updated:
        rewording.record(rewording.earliest(updated(BEFORE), found(code)))
    monkeypatch.setattr(wording, "everything", lambda: found(code))
    monkeypatch.setattr(wording, "read", lambda language: updated(code if is_updated else BEFORE))
    wording.hear(wording.Earlier(), monkeypatch)
    assert [_("Sit down"), _("Wait: it isn't your turn."), _("Jet to {city}.", city="Lima")] == [
        "Join",
        "It is not your turn.",
        "Fly to Lima.",
    ]
    assert pgettext("a vote", "Aye") == "Yes"
    assert [ngettext("{n} voice.", "{n} voices.", n) for n in (1, 2)] == ["1 vote.", "2 votes."]
    with speaking("de"):
        assert _("Sit down") == "Sit down"


def test_the_record_follows_a_second_rewording_and_forgets_what_is_taken_back(no_record):
    last = BEFORE
    for label in ("Sit down", "Take a seat", "Join"):
        code = BEFORE.replace("Join", label)
        rewording.record(rewording.earliest(updated(last), found(code)))
        assert rewording.recorded() == ({} if label == "Join" else {(None, label): "Join"})
        last = code


@pytest.mark.parametrize(
    "now",
    [
        found(BEFORE.replace('"Fly to {city}.", city=city', '"Fly to {city} with {n}.", city=city, n=n')),
        found(BEFORE.replace('"Join"', '"It is not your turn."')),
        found(BEFORE.replace('_("Join")', '_("Join"), _("Joined")')),
        found(BEFORE.replace('"Join"', '"Sit down"'), "another.py"),
    ],
    ids=["tells more", "uses another message", "adds one", "is in another file"],
)
def test_any_other_change_is_heard_as_it_is(now):
    assert rewording.reworded(updated(BEFORE), now) == {}


def test_a_control_is_named_by_the_label_that_it_has_now():
    texts = {text for each in everything() for text in ([each.id] if isinstance(each.id, str) else each.id)}
    in_a_sentence = {bold for text in texts for bold in re.findall(r"[a-z,] \*\*([A-Z][^*{]*)\*\*", text)}
    assert len(in_a_sentence) > 5
    assert in_a_sentence - texts == set()
    gone = {text for text in rewording.recorded().values() if text not in texts}
    assert [text for text in texts for label in gone if f"**{label}**" in text] == []

"""The check finds the mistakes that a translator can make."""

import pytest
from babel.messages.catalog import Catalog

from engine.language import speaking
from render.board.sketch import has_letter
from tools.catalogs.check import message_problems
from tools.catalogs.check_language import collisions, name_problems
from tools.catalogs.extract import in_code

CODE = """
def page(role):
    return Button(_("Join")), _("The {role} can **Join** with `/pandemic join`.", role=role)
"""
GOOD = "{role:The} ist {role:m=neu/f=neue}: **Mitspielen** oder `/pandemic join`."


def problems(sentence=GOOD, label="Mitspielen"):
    found, catalog = list(in_code("page.py", CODE)), Catalog("de")
    for each, translation in zip(found, (label, sentence), strict=True):
        catalog.add(each.id, translation)
    return list(message_problems(catalog, found))


def test_a_good_translation_passes():
    assert problems(label="Mitspielen | the=das Mitspielen") == []


@pytest.mark.parametrize(
    ("right", "wrong", "problem"),
    [
        (GOOD, "", "not translated"),
        ("{role:The} ist {role:m=neu/f=neue}", "Du", "lacks role"),
        ("{role:The}", "{rolle}", "no place 'rolle'"),
        ("{role:The}", "{role:dativ}", "no form 'dativ'"),
        ("{role:The}", "{role", "braces"),
        ("**Mitspielen**", "**Beitreten**", "name the button"),
        ("pandemic join", "pandemie", "must stay"),
    ],
)
def test_a_mistake_is_named(right, wrong, problem):
    assert any(problem in line for line in problems(GOOD.replace(right, wrong)))


def test_a_label_must_fit():
    assert any("takes 80" in line for line in problems(label="x" * 81))


def test_names_that_collide_or_are_made_up_are_found(pseudo):
    assert collisions() == []
    with speaking(pseudo):
        assert collisions()
        assert any("GeoNames" in line for line in name_problems())


def test_a_letter_that_the_font_lacks_is_found():
    assert [has_letter(letter) for letter in "aßœãж"] == [True, True, True, True, False]

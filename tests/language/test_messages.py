import pickle
from fractions import Fraction

import pytest

from engine.language import (
    _,
    catalog,
    city_name,
    closest,
    lazy,
    listed,
    names,
    ngettext,
    number,
    ordinal,
    percent,
    role_name,
    speaking,
)
from engine.names import CITY
from engine.pieces import MEDIC, RESEARCHER, SCIENTIST
from engine.refusal import Refusal
from render.words import marked
from tools.catalogs.extract import Mistake, everything, in_code

ITALIAN = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\nLanguage: it\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

msgctxt "every city"
msgid "{name}"
msgstr "{name} | in=a {name}"

msgctxt "city"
msgid "Cairo"
msgstr "Il Cairo | in=al Cairo"

msgctxt "role"
msgid "Medic"
msgstr "Medico | the=il Medico | gender=m"

msgctxt "role"
msgid "Researcher"
msgstr "Ricercatrice | the=la Ricercatrice | gender=f"

msgctxt "role"
msgid "Scientist"
msgstr "Scienziata | the=la Scienziata | gender=f"

msgid "The {role} is in {city}."
msgstr "{role:The} è {city:in}."

msgid "{roles:The} are ready."
msgstr "{roles:The} sono {roles:m=pronti/f=pronte}."

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "una carta"
msgstr[1] "{n} carte"
"""
CAIRO, LIMA = CITY.find("Cairo"), CITY.find("Lima")


@pytest.fixture(autouse=True)
def italian(tmp_path, monkeypatch):
    (tmp_path / "it.po").write_text(ITALIAN, "utf-8")
    monkeypatch.setattr(catalog, "CATALOGS", tmp_path)
    monkeypatch.setattr(catalog, "LANGUAGES", ["en", "it", "pt_BR"])
    yield
    catalog.translations.cache_clear()
    names._forms.cache_clear()


def where(city):
    return _("The {role} is in {city}.", role=role_name(MEDIC), city=city)


def test_a_translation_asks_for_the_forms_of_names():
    with speaking("it"):
        assert where(city_name(CAIRO)) == "Il Medico è al Cairo."
        assert where(city_name(LIMA)) == "Il Medico è a Lima."
        assert where(marked(CAIRO)) == "Il Medico è al 🔳 Cairo."
        assert where("{x} | in=y") == "Il Medico è {x} | in=y."
    assert where(marked(CAIRO)) == "The Medic is in 🔳 Cairo."


def test_a_list_passes_on_forms_and_has_a_gender():
    def ready(*roles):
        return lazy("{roles:The} are ready.")(roles=listed(map(role_name, roles)))

    assert ready(MEDIC, RESEARCHER, SCIENTIST) == "The Medic, the Researcher and the Scientist are ready."
    with speaking("it"):
        assert ready(RESEARCHER, MEDIC) == "La Ricercatrice e il Medico sono pronti."
        assert ready(RESEARCHER, SCIENTIST) == "La Ricercatrice e la Scienziata sono pronte."


def test_a_refusal_is_worded_for_whoever_reads_it():
    refusal = Refusal(where(city_name(CAIRO)))
    with speaking("it"):
        assert str(refusal) == str(pickle.loads(pickle.dumps(refusal))) == "Il Medico è al Cairo."
    assert str(refusal) == "The Medic is in Cairo."


def test_counts_and_numbers_follow_the_language():
    def said():
        cards = [ngettext("{n} card", "{n} cards", n) for n in (1, 2)]
        return [*cards, number(12345.67, 1), percent(Fraction(1, 8)), listed("ab", "or")]

    assert said() == ["1 card", "2 cards", "12,345.7", "13%", "a or b"]
    with speaking("it"):
        assert said() == ["una carta", "2 carte", "12.345,7", "13%", "a o b"]


def test_a_language_that_we_lack_is_english():
    assert [closest(tag) for tag in ("it-CH", "pt-BR", "pt", "ja", "")] == [
        "it",
        "pt_BR",
        "pt_BR",
        "en",
        "en",
    ]
    with speaking("ja"):
        assert city_name(CAIRO) == "Cairo"


@pytest.mark.parametrize(
    "code",
    [
        "X = _('Hello')",
        "def f(x=_('Hello')): ...",
        "def f(x): return _(f'Hello {x}')",
        "def f(x): return _('Hello {name}', nam=x)",
        "def f(x): return _('Hello {x.name}', x=x)",
        "def f(x):\n for _ in x: ...",
    ],
)
def test_a_badly_written_message_is_found(code):
    assert isinstance(next(in_code("a.py", f"from engine.language import _\n{code}")), Mistake)


def test_every_message_is_well_written():
    assert [each for each in everything() if isinstance(each, Mistake)] == []


def test_ordinals_follow_unicodes_rules():
    said = " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 102, 111)))
    assert said == "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 111th"

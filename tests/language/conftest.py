import pytest

from engine.language import LANGUAGES, catalog, messages, names
from tests.language.pseudo import PSEUDO, Stretched


@pytest.fixture(autouse=True)
def _as_players_read_it(present_wording):
    """Every test here is one of the wording."""


@pytest.fixture
def pseudo(monkeypatch, present_wording):
    """One more language, whose every message is stretched and has no English letter."""
    real = catalog.translations
    for module in (messages, names):
        monkeypatch.setattr(
            module, "translations", lambda code: Stretched() if code == PSEUDO else real(code)
        )
    monkeypatch.setattr(catalog, "LANGUAGES", [*LANGUAGES, PSEUDO])
    yield PSEUDO
    names._forms.cache_clear()

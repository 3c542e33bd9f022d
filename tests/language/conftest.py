import pytest

from engine.language import LANGUAGES, catalog, messages, names
from render import rulebook
from tests.language.pseudo import PSEUDO, Stretched


@pytest.fixture
def pseudo(monkeypatch):
    """One more language, whose every message is stretched and has no English letter."""
    real = catalog.translations
    for module in (messages, names):
        monkeypatch.setattr(
            module, "translations", lambda code: Stretched() if code == PSEUDO else real(code)
        )
    monkeypatch.setattr(catalog, "LANGUAGES", [*LANGUAGES, PSEUDO])
    yield PSEUDO
    names._forms.cache_clear()
    rulebook._index.cache_clear()

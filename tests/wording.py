"""Tests of behavior hear a reworded message as it was when they were written, so they need no change."""

from functools import cached_property
from gettext import NullTranslations

import pytest

from engine.language import ENGLISH, LANGUAGES, catalog, messages
from tools.catalogs import rewording
from tools.catalogs.extract import Found, everything
from tools.catalogs.update import read

of_the_wording = pytest.mark.usefixtures("present_wording")
"""For a test of the words themselves, such as their length."""


class Earlier(NullTranslations):
    def __init__(self):
        super().__init__()
        self.wordings = rewording.recorded()

    @cached_property
    def _translated(self):
        return catalog.translations(LANGUAGES[1])._catalog

    @cached_property
    def _since_the_last_update(self):
        """This reads all the code, so it waits for a message that the catalogs lack."""
        found = [each for each in everything() if isinstance(each, Found)]
        self.wordings = rewording.earliest(read(LANGUAGES[1]), found)
        return self.wordings

    def _heard(self, context, text, key):
        wordings = self.wordings if key in self._translated else self._since_the_last_update
        return wordings.get((context, text), text)

    def gettext(self, message):
        return self._heard(None, message, message)

    def pgettext(self, context, message):
        return self._heard(context, message, f"{context}\x04{message}")

    def ngettext(self, one, many, n):
        return self._heard(None, (one, many), (one, 0))[n != 1]


def hear(english, monkeypatch):
    monkeypatch.setattr(
        messages, "translations", lambda code: english if code == ENGLISH else catalog.translations(code)
    )

"""Puts compiled catalogs into the wheel, in the place of their sources."""

from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CATALOGS = "engine/language/catalogs"


class CompileCatalogs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        self._folder = TemporaryDirectory()
        for source in Path(self.root, CATALOGS).glob("*.po") if version != "editable" else ():
            made = Path(self._folder.name, f"{source.stem}.mo")
            with source.open("rb") as text, made.open("wb") as file:
                write_mo(file, read_po(text))
            build_data["force_include"][str(made)] = f"{CATALOGS}/{made.name}"

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        self._folder.cleanup()

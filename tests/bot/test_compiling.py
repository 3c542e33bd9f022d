"""The computer player is compiled once, in the worker, and whoever waits for that is told."""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from bot.runtime.worker import Worker
from engine.advisor.player import core
from engine.advisor.player.core import compiling


def python(code, **settings):
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | settings, capture_output=True, text=True
    )
    assert not done.returncode, done.stderr
    return done.stdout.split()


@pytest.fixture
def folder(monkeypatch, tmp_path):
    """Chooses anew each time, between a user's cache, an install's and a temporary one."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user"))
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "install"))
    monkeypatch.setattr(compiling, "gettempdir", lambda: str(tmp_path))
    return compiling.folder.__wrapped__


def test_the_bots_own_process_loads_neither_numba_nor_numpy():
    code = "import sys, bot.app, bot.cli, bot.cli.run; print(*{'numba', 'numpy'} & sys.modules.keys())"
    assert python(code) == []


def test_a_later_start_compiles_nothing_and_writes_nothing_wherever_the_code_is_kept(tmp_path):
    kept = tmp_path / "pandemic-bot" / compiling.folder().name
    shutil.copytree(compiling.folder(), kept)
    before = {path: path.stat().st_mtime_ns for path in [kept, *kept.iterdir()]}
    code = """
from engine.advisor.player import core
from engine.advisor.player.core import compiling
core.load()
print(compiling.folder(), sum(len(each.stats.cache_misses) for each in compiling._entries))
"""
    assert python(code, XDG_CACHE_HOME=str(tmp_path)) == [str(kept), "0"]
    assert {path: path.stat().st_mtime_ns for path in [kept, *kept.iterdir()]} == before


def test_code_that_came_compiled_with_the_install_is_used(folder, tmp_path):
    assert folder().is_relative_to(tmp_path / "user")
    (shipped := tmp_path / "install" / ".cache" / "pandemic-bot" / folder().name).mkdir(parents=True)
    (shipped / "done").touch()
    assert folder() == shipped


def test_without_a_home_or_an_install_to_write_to_it_keeps_a_temporary_folder_of_its_own(folder, tmp_path):
    for name in ("user", "install"):
        (tmp_path / name).touch()
    place = folder()
    assert place.is_dir() and place.parents[1] == tmp_path and folder() == place
    shutil.rmtree(place.parent)
    place.parent.symlink_to(tmp_path)
    with pytest.raises(PermissionError, match="XDG_CACHE_HOME"):
        folder()


def test_a_change_in_a_constant_of_the_engine_is_compiled_anew(folder, monkeypatch, tmp_path):
    monkeypatch.setattr(compiling, "_CONSTANTS", [pieces := tmp_path / "pieces.py"])
    places = []
    for text in ("ACTIONS = 4", "ACTIONS = 5", "ACTIONS = 4"):
        pieces.write_text(text)
        places.append(folder())
    assert places[0] == places[2] != places[1]


def waiting_for(path):
    """A job for the worker that ends once this file exists."""
    code = f"import os, time\nwhile not os.path.exists({str(path)!r}): time.sleep(0.01)"
    return partial(exec, code)


async def test_compiling_is_outside_a_thoughts_time_limit_and_its_process_is_not_kept(monkeypatch, tmp_path):
    monkeypatch.setattr(core, "is_compiled", bool)
    monkeypatch.setattr(core, "load", waiting_for(finished := tmp_path / "finished"))
    with closing(Worker()) as worker:
        assert await worker.is_compiling()
        (compiler,) = worker._pool._processes
        with monkeypatch.context() as patch:
            patch.setattr("bot.runtime.worker.TIME_LIMITS", (0.01, 0.01))
            thought = asyncio.create_task(worker.run(os.getpid))
            await asyncio.to_thread(time.sleep, 0.1)
            assert await worker.is_compiling() and not thought.done()
        await asyncio.to_thread(finished.touch)
        assert await thought != compiler
        assert not await worker.is_compiling() and not worker.stuck

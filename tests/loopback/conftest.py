import pytest
import pytest_asyncio

from tests.loopback.running_bot import hosted


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_host(tmp_path_factory):
    async with hosted(tmp_path_factory.mktemp("hosted")) as host:
        yield host


@pytest.fixture
def host(shared_host, request):
    """One bot process for a whole module. A logged error fails a test, unless it takes `logs_an_error`.

    The games of earlier tests go on, so a fault must name the channel or the token that it is meant for.
    """
    before = len(shared_host.log)
    yield shared_host
    shared_host.faults.clear()
    log = shared_host.log[before:]
    print(log)
    assert (" ERROR " in log) == ("logs_an_error" in request.fixturenames)


@pytest.fixture
def logs_an_error():
    pass

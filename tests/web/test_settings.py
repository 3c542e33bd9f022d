"""The web's settings, and what `doctor` says of them."""

import socket

import pytest
from aiohttp.test_utils import unused_port

from bot.cli.doctor_web import examine_web
from bot.config import BadSettings, read_settings
from tests.bot.conftest import folder  # noqa: F401

pytestmark = pytest.mark.usefixtures("folder")


def settings(url, **more):
    lines = (f"PANDEMIC_WEB_{name.upper()}={value}" for name, value in {"url": url, **more}.items())
    with open(".env", "w", encoding="utf-8") as file:  # noqa: PTH123
        file.write("\n".join(lines))
    return read_settings()


@pytest.mark.parametrize(
    ("typed", "origin", "port"),
    [
        ("https://Pandemic.Example.org:443/", "https://pandemic.example.org", 8080),
        ("“https://bücher.example:8443”", "https://xn--bcher-kva.example:8443", 8080),
        ("http://localhost:9000", "http://localhost:9000", 9000),
        ("http://[::1]:9000", "http://[::1]:9000", 9000),
        ("http://192.168.1.20:9000/", "http://192.168.1.20:9000", 9000),
        ("http://pi.local", "http://pi.local", 80),
    ],
)
def test_an_address_is_spelled_as_browsers_do_and_served_on_loopback(typed, origin, port):
    read = settings(typed)
    assert (read.web_url, read.web_host, read.listening_port) == (origin, "127.0.0.1", port)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("http://pandemic.example.org", "Use https://"),
        ("http://8.8.8.8", "Use https://"),
        ("http://0.0.0.0:8080", "Use https://"),
        ("pandemic.example.org", "not an address"),
        ("ftp://localhost", "not an address"),
        ("https://example.org/pandemic", "must end after the host"),
        ("https://example.org?a", "must end after the host"),
        ("https://me@example.org", "must end after the host"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cause(typed, said):
    with pytest.raises(BadSettings, match=f"PANDEMIC_WEB_URL: .*{said}"):
        settings(typed)


@pytest.mark.parametrize("wrong", [{"host": "127.0.0.1:80"}, {"port": "0"}, {"port": "eighty"}])
def test_a_wrong_host_or_port_is_named(wrong):
    with pytest.raises(BadSettings, match=f"PANDEMIC_WEB_{''.join(wrong).upper()}"):
        settings("https://example.org", **wrong)


def test_doctor_finds_settings_that_do_not_fit_each_other():
    def verdicts(*url, **more):
        return [finding.verdict for finding in examine_web(settings(*url, **more))]

    port = unused_port()
    assert verdicts("") == verdicts(f"http://127.0.0.1:{port}") == ["ok"]
    assert verdicts("https://example.org", port=port) == ["ok"]
    assert verdicts(f"http://192.168.1.20:{port}") == ["FIX"]
    assert verdicts("http://127.0.0.1:1", port=port) == ["?"]
    with socket.create_server(("127.0.0.1", port)):
        assert verdicts(f"http://127.0.0.1:{port}") == ["ok", "?"]

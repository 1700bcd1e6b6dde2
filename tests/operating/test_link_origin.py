"""The address of an operator's sign-in link, on machines with various networks."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from tachiai_operating.link_origin import link_origin
from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings


@pytest.fixture
def networks(monkeypatch):
    def networks(*hosts):
        hosts = ("127.0.0.1", "169.254.7.7", "172.17.0.1", *hosts)
        addresses = {it: [SimpleNamespace(family=socket.AF_INET, address=it)] for it in hosts}
        statuses = {it: SimpleNamespace(isup=it != "172.17.0.1") for it in hosts}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)

    monkeypatch.delenv("TACHIAI_PUBLIC_URL", raising=False)
    return networks


@pytest.mark.parametrize(
    ("listening", "origin"),
    [
        ("0.0.0.0:8000", "http://192.168.1.5:8000"),
        ("[::]:8000", "http://192.168.1.5:8000"),
        ("10.0.0.9:8000", "http://10.0.0.9:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_address_is_where_up_listens_or_the_machines_only_one(networks, listening, origin):
    networks("192.168.1.5")
    assert link_origin(Settings(), listening) == origin


@pytest.mark.parametrize("hosts", [(), ("192.168.1.5", "10.0.0.9")])
def test_no_address_is_guessed_among_several_or_none(networks, hosts):
    networks(*hosts)
    with pytest.raises(CommandError, match="Give --url") as caught:
        link_origin(Settings(), "0.0.0.0:8000")
    assert all(f"http://{host}:8000" in str(caught.value) for host in hosts)


def test_behind_a_proxy_only_the_setting_tells(networks, monkeypatch):
    with pytest.raises(CommandError, match="Give --url"):
        link_origin(Settings(trusted_proxies=1), "127.0.0.1:8000")
    monkeypatch.setenv("TACHIAI_PUBLIC_URL", "https://shell.example")
    assert link_origin(Settings(trusted_proxies=1), "127.0.0.1:8000") == "https://shell.example"
    assert link_origin(Settings(public_url="https://up.example"), None) == "https://up.example"

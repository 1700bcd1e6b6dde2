"""Finds the address at which players reach a server, for a link that its operator sends them."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil

from tachiai_shared.command_error import CommandError
from tachiai_shared.settings import Settings

_ADVICE = "Nothing was reset. Give --url, the address at which players open the page"


def link_origin(settings: Settings, listening: str | None) -> str:
    """`listening` is the host and port of a running `tachiai up`. Raises when it cannot tell."""
    if public := settings.public_url or Settings.from_env().public_url:
        return public
    if listening is None or settings.trusted_proxies:
        raise CommandError(f"The server's public address is not known. {_ADVICE}.")
    address = urlsplit(f"//{listening}")
    if not ip_address(address.hostname or "").is_unspecified:
        return f"http://{listening}"
    origins = [f"http://{host}:{address.port}" for host in _network_addresses()]
    if len(origins) != 1:
        such_as = f", such as {' or '.join(origins)}" if origins else ""
        raise CommandError(f"The server listens on every address. {_ADVICE}{such_as}.")
    return origins[0]


def _network_addresses() -> list[str]:
    """Returns this machine's IPv4 addresses that another machine may reach."""
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = (
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    )
    return [str(it) for it in found if not (it.is_loopback or it.is_link_local)]

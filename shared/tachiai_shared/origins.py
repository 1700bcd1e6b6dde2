"""The origin of a web address, as a browser writes it."""

import re
from ipaddress import IPv4Address, IPv6Address
from typing import Final

#: Browsers and Python disagree on where the host ends in an address with a user, a backslash or a
#: tab, so this takes none of those. A host in other letters must come as punycode.
_ADDRESS: Final = re.compile(
    r"(https?)://([a-z0-9_.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::([0-9]{1,5}))?(?:[/?][!-~]*)?",
    re.IGNORECASE | re.ASCII,
)
#: A browser takes such a host for an IPv4 address, and reads `0x7f.1` as 127.0.0.1.
_ENDS_IN_A_NUMBER: Final = re.compile(r"(^|\.)([0-9]+|0x[0-9a-f]*)\.?$")
_USUAL_PORTS: Final = {"http": 80, "https": 443}


def web_origin(address: str) -> str | None:
    """Returns None unless it is a plain http or https address."""
    if (found := _ADDRESS.fullmatch(address)) is None:
        return None
    scheme, host = found[1].lower(), found[2].lower()
    port = int(found[3] or _USUAL_PORTS[scheme])
    try:
        if host.startswith("["):
            host = f"[{IPv6Address(host[1:-1])}]"
        elif _ENDS_IN_A_NUMBER.search(host):
            IPv4Address(host)
    except ValueError:
        return None
    if not 0 < port < 2**16:
        return None
    return f"{scheme}://{host}" if port == _USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"

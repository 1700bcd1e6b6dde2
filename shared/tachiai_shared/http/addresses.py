"""Where a request comes from."""

from ipaddress import ip_address, ip_network
from wsgiref.types import WSGIEnvironment

_FORWARDING = ("HTTP_FORWARDED", "HTTP_VIA", "HTTP_X_REAL_IP")


def client_address(address: str) -> str:
    """Returns the address that limits go by. An IPv6 client has a whole /64 to choose from."""
    if ":" not in address:
        return address
    try:
        mapped = getattr(ip_address(address), "ipv4_mapped", None)
        return str(mapped or ip_network((address, 64), strict=False))
    except ValueError:
        return address


def is_from_this_machine(environ: WSGIEnvironment) -> bool:
    """Returns False also for a request that a proxy on this machine has passed on."""
    if any(name in _FORWARDING or name.startswith("HTTP_X_FORWARDED_") for name in environ):
        return False
    peer, connection = environ["REMOTE_ADDR"], environ.get("gunicorn.socket")
    is_own_address = connection is not None and peer == connection.getsockname()[0]
    return is_own_address or peer == "::1" or client_address(peer).startswith("127.")

"""Tells callers apart by their address."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from wsgiref.types import WSGIEnvironment

Networks = Sequence[IPv4Network | IPv6Network]
# The key of the environ under which `fivedice serve` gives the `Networks` of its trusted proxies.
TRUSTED_PROXIES = "fivedice.trusted_proxies"


def caller_of(environ: WSGIEnvironment) -> bytes:
    """A key that is the same for all the requests of one caller."""
    try:
        address = _parse(environ.get("REMOTE_ADDR", ""))
    except ValueError:  # another WSGI server may be listening on a Unix socket
        return b""
    if any(address in network for network in environ.get(TRUSTED_PROXIES, ())):
        # The proxy wrote the last address. Any before it are only the caller's own word.
        with suppress(ValueError):
            address = _parse(environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip())
    # This is all of an IPv4 address, and the /64 of an IPv6 one, which one host may hold whole.
    return address.packed[:8]


def _parse(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address

"""Tells callers apart by their address."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from wsgiref.types import WSGIEnvironment

Networks = Sequence[IPv4Network | IPv6Network]


def caller_of(environ: WSGIEnvironment, trusted_proxies: Networks) -> bytes:
    """A key that is the same for all the requests of one caller."""
    address = _parse(environ["REMOTE_ADDR"])
    if any(address in network for network in trusted_proxies):
        # The proxy wrote the last address. Any before it are only the caller's own word.
        with suppress(ValueError):
            address = _parse(environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip())
    # This is all of an IPv4 address, and the /64 of an IPv6 one, which one host may hold whole.
    return address.packed[:8]


def _parse(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address

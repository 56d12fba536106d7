"""Where a webhook or a push address may point. Nothing here looks a name up or connects."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Not public, though some releases of Python call them global. The last is Azure's internal service.
_RESERVED = tuple(
    map(
        ip_network,
        ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "3fff::/20", "168.63.129.16/32"),
    )
)


def is_public(address: str) -> bool:
    """Whether an IP address belongs to the public internet, and so does any that it wraps."""
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        translated = IPv4Address(parsed.packed[-4:]) if parsed in _NAT64 else None
        if wrapped := parsed.ipv4_mapped or parsed.sixtofour or translated:
            return is_public(str(wrapped))
        if parsed not in _UNICAST:
            return False
    reserved = any(parsed in network for network in _RESERVED)
    return parsed.is_global and not parsed.is_multicast and not reserved


def plainly_private(url: str) -> bool:
    """Refuses a URL at registration. A host name's addresses are checked at each connection."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    with suppress(OSError):
        host = socket.inet_ntoa(socket.inet_aton(host))  # Such as 127.1 and 0x7f000001.
    with suppress(ValueError):
        return not is_public(host)
    return host.rpartition(".")[2] == "localhost"

"""This machine's address on its network."""

import socket

EVERY_ADDRESS = "0.0.0.0"
# An address reserved for documentation. Connecting a UDP socket to it sends nothing, but makes the
# system choose the local address that it would send from.
_ANY_OUTSIDE_ADDRESS = ("192.0.2.1", 9)


def lan_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ANY_OUTSIDE_ADDRESS)
        except OSError:
            return "127.0.0.1"
        return str(probe.getsockname()[0])

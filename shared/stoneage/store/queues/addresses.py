"""The streams' names as the AsyncAPI document gives them, with a parameter for the partition."""

from stoneage.store.keys import Keys

# Braces mark an address's parameters, so those of the hash tag are part of the parameter's value.
_TEMPLATE = Keys("stoneage:{tag}:")

FEED_ADDRESS = _TEMPLATE.feed


def inbox_address(service: str) -> str:
    return _TEMPLATE.inbox(service)

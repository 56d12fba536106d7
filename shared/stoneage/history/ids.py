"""A game's id: its partition, a hyphen, and 120 random bits."""

import base64
import re

MAX_PARTITIONS = 256

GAME_ID_PATTERN = r"^(?:0|[1-9][0-9]{0,2})-[a-z2-7]{24}$"
GAME_ID_BYTES = 15
_GAME_ID = re.compile(GAME_ID_PATTERN)


def game_id(partition: int, randomness: bytes) -> str:
    return f"{partition}-{base64.b32encode(randomness[:GAME_ID_BYTES]).decode().lower()}"


def is_game_id(text: str) -> bool:
    return _GAME_ID.fullmatch(text) is not None and partition_of(text) < MAX_PARTITIONS


def partition_of(game: str) -> int:
    return int(game[:-25])

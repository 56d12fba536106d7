"""The Redis Functions. Their names carry a hash of the code, so that releases can overlap."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files

_CODE = files("stoneage.store").joinpath("functions.lua").read_text(encoding="utf-8")
NAME = f"stoneage_{hashlib.sha256(_CODE.encode()).hexdigest()[:12]}"
SOURCE = f"#!lua name={NAME}\nlocal LIBRARY = '{NAME}'\n{_CODE}"


def fcall(
    function: str, keys: Sequence[str], args: Sequence[str | bytes | int]
) -> tuple[str | bytes | int, ...]:
    return ("FCALL", f"{NAME}_{function}", len(keys), *keys, *args)

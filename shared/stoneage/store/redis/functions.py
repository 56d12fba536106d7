"""Calling the Redis Functions whose source is in `store/lua`.

The library's name has a hash of its source, so each release loads and calls its own.
"""

import hashlib
from importlib.resources import files

import msgpack


def _read_source() -> str:
    folder = files("stoneage.store") / "lua"
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".lua"))
    names.sort(key=lambda name: name != "common.lua")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


_CODE = _read_source()
NAME = f"stoneage_{hashlib.sha256(_CODE.encode()).hexdigest()[:12]}"
SOURCE = f"#!lua name={NAME}\nlocal LIBRARY = '{NAME}'\n{_CODE}"


class FunctionCall:
    """Builds an FCALL whose arguments Lua reads by name.

    Every key among the arguments must pass through `key`, which declares it. A cluster then refuses
    the whole call while the slot is moving, instead of stopping it halfway.
    """

    def __init__(self, function: str) -> None:
        self._function = f"{NAME}_{function}"
        self._keys: dict[str, None] = {}

    def key(self, name: str) -> str:
        self._keys[name] = None
        return name

    def command(self, **arguments: object) -> tuple[str | bytes | int, ...]:
        # Redis's MessagePack has no binary type, so bytes go as strings, which in Lua are bytes.
        packed = msgpack.packb(arguments, use_bin_type=False)
        return ("FCALL", self._function, len(self._keys), *self._keys, packed)

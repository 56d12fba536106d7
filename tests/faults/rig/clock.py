"""A time of day that can be made to jump, for the copies that are started with its `env`."""

import mmap


class Clock:
    def __init__(self, path):
        path.write_bytes(bytes(8))
        with path.open("r+b") as file:
            self._offset = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
        self.name, self.env = path.name, {"RIG_CLOCK": str(path)}

    def set(self, seconds_ahead):
        self._offset[0] = seconds_ahead

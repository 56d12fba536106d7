"""Running Python's garbage collector so that it does not pause play.

Left alone, it waits for the number of objects to grow. A busy server replaces states without adding
any, so they pile up unseen, and the collection that comes at last takes up to a second.
"""

import gc
import sys

YOUNG_EVERY_SECONDS = 0.25
# Little of our garbage has cycles, and a full collection reads every game and socket.
FULL_AT_GROWTH = 2
_NEVER = 2**30


class Collector:
    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(20_000, 20, _NEVER)
        self._least_blocks = sys.getallocatedblocks()

    async def collect_young(self) -> None:
        gc.collect(1)

    async def collect_all_if_grown(self) -> None:
        blocks = sys.getallocatedblocks()
        self._least_blocks = min(self._least_blocks, blocks)
        if blocks >= FULL_AT_GROWTH * self._least_blocks:
            gc.collect()
            self._least_blocks = sys.getallocatedblocks()

"""The reads and writes behind `stoneage backup` and `stoneage restore`."""

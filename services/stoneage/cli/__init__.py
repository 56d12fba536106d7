"""The `stoneage` command line."""

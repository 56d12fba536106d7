"""The report over many games behind `stoneage referee`: evidence, and never a verdict."""

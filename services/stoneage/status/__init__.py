"""The queries behind `stoneage status`. The CLI runs these; they are no service."""

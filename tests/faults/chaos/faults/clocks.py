"""Jumps of the time of day, for the services of one machine or of both. Redis's stays right."""

import asyncio

# Beyond a heartbeat, beyond a request's expiry and the skew that the table allows, and far beyond.
JUMPS_SECONDS = (4, 20, 600)


async def jump(direction, blow):
    """The clock is put right afterwards, which is a jump the other way."""
    async with blow.on_some(blow.deployment.clocks, both=0.5) as clocks:
        seconds = direction * blow.rng.choice(JUMPS_SECONDS)
        blow.note(f"by {abs(seconds)} s")
        for clock in clocks:
            clock.set(seconds)
        await asyncio.sleep(blow.seconds)
        for clock in clocks:
            clock.set(0)
    return True


def skip_ahead(deployment):
    """What a clock that was ahead has put off, such as a webhook, waits until that time comes."""
    for clock in deployment.clocks:
        clock.set(max(JUMPS_SECONDS))

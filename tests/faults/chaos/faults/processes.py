"""Faults that end or freeze a process."""

import asyncio
import signal


async def end(how, name, blow):
    deployment = blow.deployment
    async with blow.on_some(deployment.processes(name)) as processes:
        await asyncio.gather(*[deployment.stop(process, how) for process in processes])
        await asyncio.sleep(blow.seconds)
        await asyncio.gather(*map(deployment.start, processes))
    return True


async def pause(name, blow):
    async with blow.on_some(blow.deployment.processes(name)) as processes:
        for process in processes:
            process.send(signal.SIGSTOP)
        await asyncio.sleep(blow.seconds)
        for process in processes:
            process.send(signal.SIGCONT)
    return True

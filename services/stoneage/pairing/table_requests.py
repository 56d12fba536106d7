"""What pairing asks of the table service. Each request is safe to send any number of times."""

from stoneage.history.formats import ACCOUNTS_FORMAT
from stoneage.pairing.paces import TERMS
from stoneage.rules.events import SeatPlan
from stoneage.runtime.context import Context
from stoneage.store.pairing.tables import PairedTable
from stoneage.store.queues import requests


def can_create(context: Context) -> bool:
    return context.format_gate.writable(context.settings.max_format) >= ACCOUNTS_FORMAT


def creation(table: PairedTable, expires_ms: int) -> requests.Create:
    """Choose `expires_ms` before reading the table from Redis.

    Then a process that was frozen meanwhile cannot create anew a game that has been archived.
    """
    reserved = {f"reserved:{seat}": account for seat, account in enumerate(table.accounts)}
    return requests.Create(
        seats=(SeatPlan(open=True),) * len(table.accounts),
        record={"rated": "1", "paired": "1", **reserved},
        clock=TERMS[table.pace].clock,
        expires_ms=expires_ms,
    )

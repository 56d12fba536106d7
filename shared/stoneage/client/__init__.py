"""A typed client for a stoneage server, which retries and resumes by itself."""

from stoneage.client.client import Client
from stoneage.client.seat import Seat
from stoneage.client.transport import ApiError
from stoneage.rules.moves import Move
from stoneage.schemas.view import View

__all__ = ["ApiError", "Client", "Move", "Seat", "View"]

"""Ratings keeps the result of each ended game that an account played, and rates it."""

from stoneage.messaging.service import Service
from stoneage.runtime.context import Context


def create(context: Context) -> Service:
    return Service(context, "ratings")

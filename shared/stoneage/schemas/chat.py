"""A table's chat, as HTTP and the WebSocket give it."""

from typing import Literal

from stoneage.schemas.base import Schema, Time


class ChatMessage(Schema):
    id: str
    seat: int | None
    """Null once its author has left the table, since somebody else may have taken the seat."""
    text: str
    """Plain text, never markup."""
    at: Time


class ChatHistory(Schema):
    messages: list[ChatMessage]
    """The oldest first."""
    open: bool
    """False from a day after the game's end."""
    platform: bool
    """Whether an API key created the game. Its table shows a chat only if the platform asks."""


class Chat(ChatHistory):
    """The whole chat, if the hello asked for `chat`: at first, and when older messages change."""

    type: Literal["chat"]


class Said(Schema):
    """New messages, which follow those that this socket has been sent."""

    type: Literal["said"]
    messages: list[ChatMessage]

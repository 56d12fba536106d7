"""What a route says of itself in the OpenAPI document.

Routes answer with ready-made bytes, and their models are named rather than imported, so no model
is built until the document is asked for.
"""

from collections.abc import Sequence
from typing import Any, Literal

from stoneage.gateway.protocol.errors import ErrorCode
from stoneage.rules.refusals import Refusal

FIELD = "x-described"

Bearer = Literal["nobody", "token", "key"]
ANYONE: tuple[Bearer, ...] = ("nobody", "token", "key")


def described(
    answer: str | None,
    *problems: ErrorCode | Refusal,
    by: Sequence[Bearer] = ("nobody",),
    also: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """`answer` names a model of `stoneage.schemas`; `also` has answers that are not JSON or 200.

    The problems that follow from a route's shape (a body, a game's id, a bearer) are implied.
    """
    codes = [problem.name for problem in problems]
    return {FIELD: {"answer": answer, "problems": codes, "by": list(by), "also": also or {}}}


def text_answer(description: str, media_type: str) -> dict[str, Any]:
    return {"description": description, "content": {media_type: {"schema": {"type": "string"}}}}

"""The query parameters and headers that routes take."""

from typing import Annotated, Any

from fastapi import Header, Query
from pydantic import GetJsonSchemaHandler

from stoneage.database.results import CURSOR_PATTERN
from stoneage.gateway.protocol.bodies import MAX_SEQ
from stoneage.history.ids import Seq

MAX_PAGE = 100


class NeverNull:
    """Keeps null out of an optional parameter's schema: it can be left out, but not be null."""

    @staticmethod
    def __get_pydantic_json_schema__(schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return handler(schema)["anyOf"][0]


After = Annotated[
    Seq | None,
    Query(ge=0, le=MAX_SEQ, description="Wait up to 25 s for a view newer than this seq."),
    NeverNull,
]
At = Annotated[
    Seq | None, Query(ge=0, le=MAX_SEQ, description="Give the view at this seq."), NeverNull
]
CommitsAfter = Annotated[Seq, Query(ge=0, le=MAX_SEQ, description="The last seq that you have.")]
LastEventId = Annotated[Seq | None, Header(ge=0, le=MAX_SEQ), NeverNull]
PageSize = Annotated[int, Query(ge=1, le=MAX_PAGE)]
Cursor = Annotated[
    str | None,
    Query(
        pattern=r"^[0-9]{13}:[0-9]{1,3}-[a-z2-7]{24}$", description="The `next` of the page before."
    ),
    NeverNull,
]
IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        pattern=r"^[!-~]{1,255}$",
        description="Random text. With the same body, for 24 hours, it gets the same answer.",
    ),
    NeverNull,
]
ResultsCursor = Annotated[
    str | None,
    Query(pattern=CURSOR_PATTERN, description="The `next` of the page before."),
    NeverNull,
]

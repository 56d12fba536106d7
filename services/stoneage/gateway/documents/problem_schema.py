"""The JSON Schema of an error, for both documents."""

from typing import Any

from stoneage.gateway.protocol.errors import ErrorCode
from stoneage.rules.refusals import Refusal
from stoneage.schemas.answers import Problem


def problem_schema() -> dict[str, Any]:
    """It lists every code. The model takes any, since the client must read a later release's."""
    schema = Problem.model_json_schema()
    schema["properties"]["code"]["enum"] = [code.name.lower() for code in (*ErrorCode, *Refusal)]
    return schema

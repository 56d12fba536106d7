"""The base of every event, move and cause, and how a later release adds a field to one."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

# The key, in a field's JSON schema, of the first format that may hold the field.
SINCE_FORMAT = "x-since-format"


def _require_tags(schema: dict[str, Any]) -> None:
    """A tag such as `type` has a default for the code's sake, but JSON must always have it."""
    tags = [name for name, field in schema["properties"].items() if "const" in field]
    schema["required"] = list(dict.fromkeys([*tags, *schema.get("required", ())]))


class Value(BaseModel):
    """Immutable data. Each schema is built on first use, so that commands start quickly."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        json_schema_serialization_defaults_required=True,
        json_schema_extra=_require_tags,
    )

    # The first format of the log that may hold this type. A new event or cause overrides it.
    since_format: ClassVar[int] = 1


def added_in(format_: int, default: Any = None, **schema: Any) -> Any:
    """An optional field that older formats lack. At its default it is not written at all."""
    return Field(
        default,
        exclude_if=lambda value: value == default,
        json_schema_extra={SINCE_FORMAT: format_, **schema},
    )

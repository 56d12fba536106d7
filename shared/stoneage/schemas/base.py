"""What every model of an answer has in common."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Status = Literal["waiting", "playing", "finished", "aborted"]
Time = Annotated[str, Field(json_schema_extra={"format": "date-time"})]


class Shape(BaseModel):
    """A later release may add fields, so those unknown are passed over."""

    model_config = ConfigDict(frozen=True, defer_build=True, use_attribute_docstrings=True)

"""What people may write: a message in a chat, a comment on a report, or a moderator's reason."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, StrictStr

MAX_TEXT_LENGTH = 500

_SPACE = " \t\r\n"
_CONTROL = r"\u0000-\u0008\u000b\u000c\u000e-\u001f\u007f-\u009f"
_PATTERN = rf"^[ \t\r\n]*[^ \t\r\n{_CONTROL}][^{_CONTROL}]*$"


def _plain(text: str) -> str:
    if re.search(f"[{_CONTROL}]", text):
        raise ValueError("a text has no control characters but tabs and line breaks")
    if not text.strip(_SPACE):
        raise ValueError("a text is more than spaces")
    return text.strip(_SPACE)


FreeText = Annotated[
    StrictStr,
    Field(min_length=1, max_length=MAX_TEXT_LENGTH, json_schema_extra={"pattern": _PATTERN}),
    AfterValidator(_plain),
]

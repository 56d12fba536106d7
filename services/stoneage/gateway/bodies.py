"""What clients send."""

import unicodedata
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, StrictStr

from stoneage.rules.chance import NONCE_PATTERN, SEED_PATTERN
from stoneage.rules.events import Clock
from stoneage.rules.moves import TaggedMove
from stoneage.rules.state import MAX_PLAYERS, MIN_PLAYERS

MAX_NAME_LENGTH = 40
MAX_SEQ = 2**31

BotLevel = Literal["random", "greedy", "strong"]
BOT_LEVELS: tuple[str, ...] = get_args(BotLevel)

# These reorder the text that follows them. Joiners and marks, which scripts need, are allowed.
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def _plain_text(name: str) -> str:
    kinds = {unicodedata.category(character) for character in name}
    if kinds & {"Cc", "Cs", "Zl", "Zp"} or _DIRECTION_OVERRIDES.intersection(name):
        raise ValueError("a name has no control characters")
    if kinds <= {"Zs", "Cf"}:
        raise ValueError("a name has something to read in it")
    return name.strip()


Name = Annotated[
    StrictStr, Field(min_length=1, max_length=MAX_NAME_LENGTH), AfterValidator(_plain_text)
]
Seq = Annotated[int, Field(strict=True, ge=0, le=MAX_SEQ)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewSeat(Body):
    """A seated player has a name, a bot has a level, and an open seat has neither."""

    name: Name | None = None
    bot: BotLevel | None = None


class NewGame(Body):
    seats: list[NewSeat] = Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
    seed: StrictStr | None = Field(
        default=None, pattern=SEED_PATTERN, description="Marks the game as not provably fair."
    )
    clock: Clock | None = None
    public: StrictBool = Field(default=False, description="Lists open seats for anyone to take.")


class Joining(Body):
    name: Name
    nonce: StrictStr = Field(
        default="",
        pattern=NONCE_PATTERN,
        description="Random text of your own, which goes into every die. Secret until the end.",
    )


class Moving(Body):
    decision: Seq
    move: TaggedMove


class Hello(Body):
    """The first message on a WebSocket."""

    token: StrictStr | None = Field(default=None, max_length=200)
    after: Seq | None = None

"""The shape of a scenario."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from stoneage.rules.buildings import BUILDINGS
from stoneage.rules.cards import CARDS, DISPLAY_SIZE
from stoneage.rules.goods import Good
from stoneage.rules.house_rules import RULEBOOK, HouseRules
from stoneage.rules.scoring import LAST_ROUND
from stoneage.rules.seats import MAX_PLAYERS, MIN_PLAYERS, SeatNumber
from stoneage.rules.spots import Spot
from stoneage.rules.state import MAX_AGRICULTURE, MAX_PEOPLE, Tribe
from stoneage.rules.tools import MAX_TOOL_VALUE, MAX_TOOLS

MAX_AMOUNT = 10_000
_START = Tribe()


def _a_card(card: str) -> str:
    if card not in CARDS:
        raise ValueError(f"cards are {min(CARDS)} to {max(CARDS)}")
    return card


def _a_tile(tile: str) -> str:
    if tile not in BUILDINGS:
        raise ValueError(f"buildings are {min(BUILDINGS)} to {max(BUILDINGS)}")
    return tile


CardId = Annotated[str, AfterValidator(_a_card)]
TileId = Annotated[str, AfterValidator(_a_tile)]
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
ToolValue = Annotated[int, Field(ge=1, le=MAX_TOOL_VALUE)]
Display = Annotated[list[CardId | None], Field(min_length=DISPLAY_SIZE, max_length=DISPLAY_SIZE)]


class Part(BaseModel):
    """A misspelt key would leave a scenario checking less than its author thinks."""

    model_config = ConfigDict(extra="forbid", strict=True)


class HeldTool(Part):
    value: ToolValue
    used: bool = False


class Player(Part):
    seat: SeatNumber | None = None
    name: str | None = None
    score: int | None = Field(default=None, ge=-MAX_AMOUNT, le=MAX_AMOUNT)
    people: int = Field(default=_START.people, ge=1, le=MAX_PEOPLE)
    agriculture: int = Field(default=0, ge=0, le=MAX_AGRICULTURE)
    goods: dict[Good, Amount] = {}
    tools: list[HeldTool] = Field(default=[], max_length=MAX_TOOLS)
    one_use_tools: list[ToolValue] = Field(default=[], max_length=MAX_TOOLS)
    choice_card: bool = False
    cards: list[CardId] = []
    face_down: list[CardId] = []
    buildings: list[TileId] = []


class Position(Part):
    status: Literal["playing"] = "playing"
    house_rules: HouseRules = RULEBOOK
    phase: Literal["placement", "resolution", "feeding"] = "placement"
    round: int = Field(default=1, ge=1, le=LAST_ROUND)
    first_player: SeatNumber | None = Field(default=None, ge=0)
    players: list[Player] = Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
    spots: dict[Spot, list[Amount]] = {}
    display: Display | None = None
    deck: list[CardId] | None = None
    stacks: list[list[TileId]] | None = None


class SeatedMove(Part):
    """The other keys are the move, which may be malformed on purpose."""

    model_config = ConfigDict(extra="allow")

    seat: SeatNumber
    refused: bool = False


class Scenario(Part):
    name: str = ""
    position: Position
    dice: list[Annotated[int, Field(ge=1, le=6)]] = []
    moves: list[SeatedMove] = []
    expect: dict[str, Any] = {}

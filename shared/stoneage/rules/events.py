"""The facts of a game, in the game's words. Their names and fields are the stored format."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from stoneage.rules.goods import Good
from stoneage.rules.spots import Spot

DecisionKind = Literal["place", "resolve", "tools", "pick_die", "feed"]
PointsReason = Literal[
    "building", "card", "starvation",
    "culture", "farmers", "toolmakers", "builders", "shamans", "resources",
]  # fmt: skip
EndReason = Literal["buildings", "cards", "round_limit", "resignation"]
AbortReason = Literal["player", "operator", "platform", "never_started", "abandoned"]
Source = Literal["village", "card", "die"]

MAX_CLOCK_SECONDS = 30 * 24 * 3600


class Value(BaseModel):
    """Immutable data. Each schema is built on first use, so that commands start quickly."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        json_schema_serialization_defaults_required=True,
    )


class Clock(Value):
    """The time for each decision, and each seat's bank of extra time for the whole game."""

    seconds: int = Field(strict=True, ge=1, le=MAX_CLOCK_SECONDS)
    bank_seconds: int = Field(default=0, strict=True, ge=0, le=MAX_CLOCK_SECONDS)


class SeatPlan(Value):
    """A seat as created: a bot's, an open one, or else a seated player's."""

    bot: str | None = None
    open: bool = False


class Score(Value):
    """One seat's final score, by category."""

    seat: int
    rank: int
    forfeited: bool
    total: int
    in_play: int
    culture: int
    farmers: int
    toolmakers: int
    builders: int
    shamans: int
    resources: int


class GameCreated(Value):
    """A table was laid. `commitment` is the SHA-256 of the seed."""

    type: Literal["GameCreated"] = "GameCreated"
    rules: int
    commitment: str
    seed_chosen: bool
    seats: tuple[SeatPlan, ...]
    clock: Clock | None
    public: bool


class SeatTaken(Value):
    """A player joined. Their nonce is shown only at the end; this is its SHA-256."""

    type: Literal["SeatTaken"] = "SeatTaken"
    seat: int
    nonce_hash: str


class GameStarted(Value):
    """The pieces were dealt. `stacks` holds the top tile of each."""

    type: Literal["GameStarted"] = "GameStarted"
    first_player: int
    display: tuple[str, ...]
    stacks: tuple[str, ...]


class PlayerResigned(Value):
    """A player gave up; a bot plays the seat out."""

    type: Literal["PlayerResigned"] = "PlayerResigned"
    seat: int


class ClockExpired(Value):
    """A player's time ran out, and a bot made the move that follows."""

    type: Literal["ClockExpired"] = "ClockExpired"
    seat: int


class StandInSeated(Value):
    """After three misses in a row, a bot keeps the seat until the player returns."""

    type: Literal["StandInSeated"] = "StandInSeated"
    seat: int


class PlayerReturned(Value):
    """A player who had missed decisions is back."""

    type: Literal["PlayerReturned"] = "PlayerReturned"
    seat: int


class ClockPaused(Value):
    """The platform stopped the game's clock."""

    type: Literal["ClockPaused"] = "ClockPaused"


class ClockResumed(Value):
    """The platform started the clock again; the open decision has its full time."""

    type: Literal["ClockResumed"] = "ClockResumed"


class ClockRestarted(Value):
    """The server was away, so the open decision has its full time again."""

    type: Literal["ClockRestarted"] = "ClockRestarted"


class TokenReissued(Value):
    """The platform replaced a seat's token."""

    type: Literal["TokenReissued"] = "TokenReissued"
    seat: int


class GameAborted(Value):
    """The game ended with no result."""

    type: Literal["GameAborted"] = "GameAborted"
    reason: AbortReason


class SeedRevealed(Value):
    """The last event of every game: what all its chance came from."""

    type: Literal["SeedRevealed"] = "SeedRevealed"
    seed: str
    nonces: tuple[str, ...]


class DecisionOpened(Value):
    """A seat is to move."""

    type: Literal["DecisionOpened"] = "DecisionOpened"
    decision: int
    seat: int
    kind: DecisionKind


class RoundStarted(Value):
    """A round began, with every tool ready."""

    type: Literal["RoundStarted"] = "RoundStarted"
    round: int
    first_player: int


class DisplayFilled(Value):
    """The cards slid toward the cheap end and the gaps were filled from the deck."""

    type: Literal["DisplayFilled"] = "DisplayFilled"
    display: tuple[str, ...]


class PeoplePlaced(Value):
    """A player put people on a spot."""

    type: Literal["PeoplePlaced"] = "PeoplePlaced"
    seat: int
    spot: Spot
    people: int


class PlacementEnded(Value):
    """Nobody can place any more."""

    type: Literal["PlacementEnded"] = "PlacementEnded"


class SpotResolved(Value):
    """A player took their people back from the village or a gathering spot."""

    type: Literal["SpotResolved"] = "SpotResolved"
    seat: int
    spot: Spot
    people: int


class DiceRolled(Value):
    """Dice were rolled to gather `good`, or, where that is null, as item dice."""

    type: Literal["DiceRolled"] = "DiceRolled"
    seat: int
    dice: tuple[int, ...]
    good: Good | None


class ToolsUsed(Value):
    """A player added these tools, perhaps none, to their roll."""

    type: Literal["ToolsUsed"] = "ToolsUsed"
    seat: int
    tools: tuple[int, ...]
    one_use: tuple[int, ...]


class GoodsGathered(Value):
    """A roll that came to `total`, tools included, brought `amount`."""

    type: Literal["GoodsGathered"] = "GoodsGathered"
    seat: int
    good: Good
    amount: int
    total: int


class GoodsGained(Value):
    """A card or an item die gave goods."""

    type: Literal["GoodsGained"] = "GoodsGained"
    seat: int
    good: Good
    amount: int
    source: Source


class ToolGained(Value):
    """A tribe gained a tool, or raised one."""

    type: Literal["ToolGained"] = "ToolGained"
    seat: int
    source: Source


class AgricultureGained(Value):
    """A tribe gained one agriculture."""

    type: Literal["AgricultureGained"] = "AgricultureGained"
    seat: int
    source: Source


class PersonBorn(Value):
    """A tribe grew by one."""

    type: Literal["PersonBorn"] = "PersonBorn"
    seat: int


class CardBought(Value):
    """A player bought a card."""

    type: Literal["CardBought"] = "CardBought"
    seat: int
    spot: Spot
    card: str
    pay: dict[Good, int]


class BuildingBought(Value):
    """A player bought a building."""

    type: Literal["BuildingBought"] = "BuildingBought"
    seat: int
    spot: Spot
    building: str
    pay: dict[Good, int]


class BuildingRevealed(Value):
    """The next tile of a stack was turned up."""

    type: Literal["BuildingRevealed"] = "BuildingRevealed"
    spot: Spot
    building: str


class PurchaseDeclined(Value):
    """A player took their person back, and left the card or building."""

    type: Literal["PurchaseDeclined"] = "PurchaseDeclined"
    seat: int
    spot: Spot


class OneUseToolGained(Value):
    """A card gave a tool for a single roll."""

    type: Literal["OneUseToolGained"] = "OneUseToolGained"
    seat: int
    value: int


class ChoiceGained(Value):
    """A card gave the choice of any two resources, to be cashed later."""

    type: Literal["ChoiceGained"] = "ChoiceGained"
    seat: int


class ResourcesTaken(Value):
    """A player cashed the choice card."""

    type: Literal["ResourcesTaken"] = "ResourcesTaken"
    seat: int
    take: dict[Good, int]


class CardDrawn(Value):
    """A player took the deck's top card face down. In a commit, `card` is always null."""

    type: Literal["CardDrawn"] = "CardDrawn"
    seat: int
    card: str | None


class DiePicked(Value):
    """A player took one of the item dice."""

    type: Literal["DiePicked"] = "DiePicked"
    seat: int
    face: int


class ResolutionEnded(Value):
    """The board is empty."""

    type: Literal["ResolutionEnded"] = "ResolutionEnded"


class FoodHarvested(Value):
    """A tribe's agriculture yielded food."""

    type: Literal["FoodHarvested"] = "FoodHarvested"
    seat: int
    amount: int


class FoodRanShort(Value):
    """A tribe gave up all its `food`, and still owes `short`."""

    type: Literal["FoodRanShort"] = "FoodRanShort"
    seat: int
    food: int
    short: int


class TribeFed(Value):
    """A tribe ate `food`, or made up what it was short with `pay`."""

    type: Literal["TribeFed"] = "TribeFed"
    seat: int
    food: int
    pay: dict[Good, int]


class TribeStarved(Value):
    """A tribe went hungry."""

    type: Literal["TribeStarved"] = "TribeStarved"
    seat: int


class FeedingEnded(Value):
    """Every tribe has eaten or starved."""

    type: Literal["FeedingEnded"] = "FeedingEnded"


class PointsScored(Value):
    """Points were won or lost. `piece` is the building or card that earned them."""

    type: Literal["PointsScored"] = "PointsScored"
    seat: int
    points: int
    reason: PointsReason
    piece: str | None


class RoundEnded(Value):
    """A round is complete."""

    type: Literal["RoundEnded"] = "RoundEnded"
    round: int


class CardsRevealed(Value):
    """At the end, a player showed the cards that they held face down."""

    type: Literal["CardsRevealed"] = "CardsRevealed"
    seat: int
    cards: tuple[str, ...]


class GameEnded(Value):
    """The final result, in seat order."""

    type: Literal["GameEnded"] = "GameEnded"
    reason: EndReason
    winners: tuple[int, ...]
    scores: tuple[Score, ...]


Event = (
    GameCreated
    | SeatTaken
    | GameStarted
    | PlayerResigned
    | ClockExpired
    | StandInSeated
    | PlayerReturned
    | ClockPaused
    | ClockResumed
    | ClockRestarted
    | TokenReissued
    | GameAborted
    | SeedRevealed
    | DecisionOpened
    | RoundStarted
    | DisplayFilled
    | PeoplePlaced
    | PlacementEnded
    | SpotResolved
    | DiceRolled
    | ToolsUsed
    | GoodsGathered
    | GoodsGained
    | ToolGained
    | AgricultureGained
    | PersonBorn
    | CardBought
    | BuildingBought
    | BuildingRevealed
    | PurchaseDeclined
    | OneUseToolGained
    | ChoiceGained
    | ResourcesTaken
    | CardDrawn
    | DiePicked
    | ResolutionEnded
    | FoodHarvested
    | FoodRanShort
    | TribeFed
    | TribeStarved
    | FeedingEnded
    | PointsScored
    | RoundEnded
    | CardsRevealed
    | GameEnded
)
TaggedEvent = Annotated[Event, Field(discriminator="type")]

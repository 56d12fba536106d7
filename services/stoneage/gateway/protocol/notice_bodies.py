"""What clients send about notices, push, mail and invitations."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictStr

from stoneage.config.mail import mail_address
from stoneage.gateway.protocol.account_bodies import Password
from stoneage.gateway.protocol.bodies import Body, Url
from stoneage.history.ids import GAME_ID_PATTERN, GameId
from stoneage.network.push_keys import browser_key
from stoneage.store.notices.notice import Topic

MAX_SEATS_A_BROWSER = 100

Language = Literal["en", "de"]
Topics = Annotated[list[Topic], Field(max_length=16)]
Token = Annotated[StrictStr, Field(max_length=200)]
Typed = Annotated[StrictStr, Field(min_length=1, max_length=300, pattern=r"^[^\x00-\x1f]+$")]


class NoticeChoice(Body):
    """What is left out stays as it is."""

    push: Topics | None = None
    mail: Topics | None = None
    language: Language | None = None


class NewAddress(Body):
    address: Annotated[StrictStr, Field(max_length=300), AfterValidator(mail_address)]
    language: Language | None = None
    password: Password | None = Field(
        default=None, repr=False, description="Needed once the session is 15 minutes old."
    )


class ResetRequest(Body):
    account: Typed = Field(description="The account's name, or its confirmed address.")


class Reset(Body):
    token: Token = Field(repr=False)
    password: Password = Field(repr=False)


class PushKeys(Body):
    p256dh: Annotated[
        StrictStr, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$"), AfterValidator(browser_key)
    ]
    auth: StrictStr = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class HeldSeat(Body):
    game: GameId = Field(pattern=GAME_ID_PATTERN)
    token: Token


class PushSubscription(Body):
    """`endpoint` and `keys` are those of the browser's `PushSubscription`."""

    endpoint: Url
    keys: PushKeys
    language: Language = "en"
    seats: list[HeldSeat] = Field(
        default=[], max_length=MAX_SEATS_A_BROWSER, description="A guest's seats to be told of."
    )


class NewInvitation(Body):
    name: Typed

"""What clients send about accounts."""

from typing import Annotated

from pydantic import AfterValidator, Field, StrictBool, StrictStr

from stoneage.gateway.protocol.bodies import Body
from stoneage.people import names, passwords

AccountName = Annotated[
    StrictStr,
    Field(
        min_length=1,
        max_length=names.LONGEST,
        description="Starts with a letter or a digit, and has only those, spaces and `_.'-`.",
    ),
    AfterValidator(names.account_name),
]
# A name that is only looked up.
TypedName = Annotated[StrictStr, Field(max_length=2 * names.LONGEST)]
Password = Annotated[
    StrictStr,
    Field(max_length=passwords.LONGEST, repr=False, json_schema_extra={"format": "password"}),
]


class StartsSession(Body):
    cookie: StrictBool = Field(
        default=False, description="For our own pages: sets a cookie, and gives no `token`."
    )


class SignUp(StartsSession):
    name: AccountName
    password: Password


class SignIn(StartsSession):
    name: TypedName
    password: Password

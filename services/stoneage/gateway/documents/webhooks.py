"""What the webhooks service sends, declared for OpenAPI. FastAPI reads only these signatures."""

from typing import Annotated

from fastapi import APIRouter, Header, Response

from stoneage.schemas.platforms import EndedEvent, SignatureHeaders, StartedEvent, TurnEvent

Signed = Annotated[SignatureHeaders, Header()]

router = APIRouter(
    default_response_class=Response,
    generate_unique_id_function=lambda route: route.name,
    responses={"2XX": {"description": "Delivered. Any other answer is retried."}},
)


@router.post("game.started", description=StartedEvent.__doc__)
def game_started(event: StartedEvent, headers: Signed) -> None: ...


@router.post("game.turn", description=TurnEvent.__doc__)
def game_turn(event: TurnEvent, headers: Signed) -> None: ...


@router.post("game.ended", description=EndedEvent.__doc__)
def game_ended(event: EndedEvent, headers: Signed) -> None: ...

"""A hint: what `strong` would play, and the reason in a player's words."""

from stoneage.bots.levels import choose
from stoneage.rules import dice, engine, purchases
from stoneage.rules import moves as mv
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, Spot
from stoneage.rules.state import State
from stoneage.views.offers import Json
from stoneage.views.reading import state_of

# Clients translate by code, so a code keeps its meaning for ever.
REASONS = {
    "only_move": "This is the only legal move.",
    "agriculture": "Agriculture feeds one more person in every round from now on.",
    "tool": "A tool improves one roll in every round from now on.",
    "person": "One more person means one more worker in every round from now on.",
    "food": "Your tribe needs food, now or soon.",
    "resources": "These resources pay for cards and buildings.",
    "card": "This card is worth more than it costs.",
    "culture": "This card adds a new symbol to a culture set, and a set scores its size squared.",
    "multiplier": "The figures on this card multiply what your tribe has at the end.",
    "building": "This building turns resources into points.",
    "end_game": "This building is the last of its stack, so buying it ends the game.",
    "block": "Standing here keeps it from your rivals this round.",
    "spare": "Nothing better is open to these people.",
    "collect": "Collect here first: what you gain is yours at once.",
    "use_tools": "These tools raise the yield of this roll.",
    "save_tools": "Keep your tools for a later roll.",
    "best_die": "This die gives your tribe the most.",
    "cash_choice": "These two resources are of most use now.",
    "cannot_pay": "You cannot pay for this, so take your person back.",
    "keep_resources": "Your resources are worth more if you keep them.",
    "feed": "Paying with these resources costs less than losing 10 points.",
    "starve": "Losing 10 points costs less than giving up the resources.",
}


def hint(view: Json) -> Json:
    """`view` is the deciding seat's, and is not changed."""
    move = choose("strong", view)
    code = _reason(state_of(view), view["decision"]["seat"], move)
    return {"move": move.model_dump(mode="json"), "reason": {"code": code, "text": REASONS[code]}}


def _reason(state: State, seat: int, move: mv.Move) -> str:
    if len(engine.legal_moves(state)) == 1:
        return "only_move"
    match move:
        case mv.Place(spot=spot) | mv.Buy(spot=spot):
            return _for_spot(spot)
        case mv.Resolve():
            return "collect"
        case mv.Decline(spot=spot):
            ways = purchases.payments(purchases.price_at(state, spot), state.tribes[seat].goods)
            return "keep_resources" if ways else "cannot_pay"
        case mv.UseTools(tools=tools, one_use=one_use):
            return "use_tools" if tools or one_use else "save_tools"
        case mv.PickDie(face=face):
            return {dice.TOOL_FACE: "tool", dice.AGRICULTURE_FACE: "agriculture"}.get(
                face, "best_die"
            )
        case mv.TakeResources():
            return "cash_choice"
        case mv.Feed() | mv.Starve():
            return move.type


def _for_spot(spot: Spot) -> str:
    if spot in CARD_SPOTS:
        return "card"
    if spot in BUILDING_SPOTS:
        return "building"
    gains = {"field": "agriculture", "toolmaker": "tool", "hut": "person", "hunt": "food"}
    return gains.get(spot, "resources")

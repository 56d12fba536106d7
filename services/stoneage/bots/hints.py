"""A hint: what `strong` would play, and the reason in a player's words."""

from stoneage.bots.levels import choose
from stoneage.bots.strong.features import card_totals
from stoneage.bots.strong.model import shipped
from stoneage.bots.strong.placing import PlacementSearch
from stoneage.bots.strong.position_evaluator import PositionEvaluator
from stoneage.proof.words import counted
from stoneage.rules import engine, feeding, purchases
from stoneage.rules import moves as mv
from stoneage.rules.cards import CARDS
from stoneage.rules.seats import SeatNumber
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, GATHERED_AT, Spot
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
    "last_tile": "Whoever stands on a stack's last building decides whether the game ends.",
    "final_score": "This is the last round, and this still adds to your final standing.",
    "play_on": "Buying this would end the game, and your chances are better if it goes on.",
    "block": "Standing here keeps it from your rivals this round.",
    "spare": "Nothing better is open to these people.",
    "collect": "Collect here first: what you gain is yours at once.",
    "use_tools": "These tools raise the yield of this roll.",
    "save_tools": "Keep your tools for a later roll.",
    "best_die": "This die gives your tribe the most.",
    "cash_choice": "These two resources are of most use now.",
    "cannot_pay": "You cannot pay for this, so take your person back.",
    "keep_resources": "Your resources are worth more if you keep them.",
    "feed": "Paying with these resources costs less than losing {penalty}.",
    "starve": "Losing {penalty} costs less than giving up the resources.",
}
# The text of "feed" where the rules leave no choice but how to pay.
_NO_STARVING = "Your tribe has to be fed, and these are the resources that it misses least."

_VILLAGE: dict[Spot, str] = {"field": "agriculture", "toolmaker": "tool", "hut": "person"}
# If a spot costs the tribe more points than this, it was chosen to block a rival or for want of
# anything better, and not for what it gives.
_BLOCKING_COST = 1.0


def hint(view: Json) -> Json:
    """`view` is the deciding seat's, and is not changed."""
    move = choose("strong", view)
    state, seat = state_of(view), view["decision"]["seat"]
    code = _reason(state, seat, move)
    reason = {"code": code, "text": _text(state, seat, code)}
    return {"move": move.model_dump(mode="json"), "reason": reason}


def _text(state: State, seat: SeatNumber, code: str) -> str:
    if code == "feed" and not feeding.may_starve(state, seat):
        return _NO_STARVING
    penalty = -state.house_rules.starvation_points(state.hunger)
    return REASONS[code].format(penalty=counted(penalty, "point"))


def _reason(state: State, seat: SeatNumber, move: mv.Move) -> str:
    if len(engine.legal_moves(state)) == 1:
        return "only_move"
    match move:
        case mv.Place(spot=spot):
            return _for_placing(state, seat, spot)
        case mv.Buy(spot=spot):
            return _for_spot(state, seat, spot)
        case mv.Resolve():
            return "collect"
        case mv.Decline(spot=spot):
            ways = purchases.payments(purchases.price_at(state, spot), state.tribes[seat].goods)
            if not ways:
                return "cannot_pay"
            return "play_on" if _ends_game(state, spot) else "keep_resources"
        case mv.UseTools(tools=tools, one_use=one_use):
            return "use_tools" if tools or one_use else "save_tools"
        case mv.PickDie():
            return "best_die"
        case mv.TakeResources():
            return "cash_choice"
        case mv.Feed() | mv.Starve():
            return move.type


def _for_placing(state: State, seat: SeatNumber, spot: Spot) -> str:
    search, tribe = PlacementSearch(shipped(state.players), state), state.tribes[seat]
    last_round = search.position.ends(set(state.spots))
    if spot == "hunt":
        # Agriculture and food in store may cover all the meals that are left.
        meals = 1 if last_round else 1 + search.position.horizon
        mouths = tribe.people + bool(state.people_at("hut", seat))
        return "food" if tribe.goods.food < meals * (mouths - tribe.agriculture) else "spare"
    if spot in GATHERED_AT:
        return "resources"
    if _ends_game(state, spot) and spot in BUILDING_SPOTS:
        return "last_tile"
    gain = next(each.gain for each in search.turn(state, seat).claims() if each.spot == spot)
    if gain < -_BLOCKING_COST:
        rivals_wait = any(state.idle_people(rival) for rival in state.seats_from(seat)[1:])
        return "block" if rivals_wait else "spare"
    if spot in _VILLAGE:
        return "final_score" if last_round else _VILLAGE[spot]
    return _for_spot(state, seat, spot)


def _for_spot(state: State, seat: SeatNumber, spot: Spot) -> str:
    if spot in BUILDING_SPOTS:
        return "end_game" if _ends_game(state, spot) else "building"
    card, tribe = CARDS[state.display[CARD_SPOTS[spot]] or ""], state.tribes[seat]
    if card.profession:
        return "multiplier"
    return (
        "card" if card.culture in card_totals(tribe.cards + tribe.face_down).symbols else "culture"
    )


def _ends_game(state: State, spot: Spot) -> bool:
    """Whether the game goes on as it stands, but not if the piece at this spot is bought."""
    position = PositionEvaluator(shipped(state.players), state)
    return position.ends({spot}) and not position.ends(set())

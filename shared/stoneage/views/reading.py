"""From a view back to a state: all that a player at the table knows, and no more."""

from stoneage.rules.goods import Goods
from stoneage.rules.house_rules import RULEBOOK, HouseRules
from stoneage.rules.state import Decision, Roll, Seat, Stack, State, Tribe
from stoneage.rules.tools import Tool
from stoneage.views.offers import Json


def state_of(view: Json) -> State:
    """The state at a view's open decision. Cards that the viewer may not see are None."""
    asked, players = view["decision"], view["players"]
    seat, first_player = asked["seat"], view["first_player"]
    chosen = view.get("house_rules")
    return State(
        status="playing",
        stage=view["phase"],
        round=view["round"],
        first_player=first_player,
        tribes=tuple(_tribe(player) for player in players),
        seats=tuple(Seat(resigned=player["resigned"]) for player in players),
        spots={spot: tuple(standing) for spot, standing in view["spots"].items()},
        display=tuple(view["display"]),
        deck=view["deck"],
        stacks=tuple(Stack(stack["top"], stack["left"]) for stack in view["stacks"]),
        decision=Decision(asked["id"], seat, asked["kind"]),
        decisions_asked=asked["id"],
        turn=seat,
        roll=Roll(seat, tuple(asked["dice"]), asked.get("good")) if "dice" in asked else None,
        tribes_fed=(seat - first_player) % len(players) if asked["kind"] == "feed" else 0,
        hunger=asked.get("short", 0),
        house_rules=HouseRules(**chosen) if chosen else RULEBOOK,
    )


def _tribe(player: Json) -> Tribe:
    return Tribe(
        score=player["score"],
        people=player["people"],
        agriculture=player["agriculture"],
        goods=Goods(**player["goods"]),
        tools=tuple(Tool(tool["value"], tool["used"]) for tool in player["tools"]),
        one_use_tools=tuple(player["one_use_tools"]),
        choice_card=player["choice_card"],
        cards=tuple(player["cards"]),
        face_down=tuple(player["face_down"]),
        buildings=tuple(player["buildings"]),
    )

"""The whole table: when the game will end, and a seat's chance of winning it."""

from math import exp, fsum, sqrt
from typing import NamedTuple

from stoneage.bots.strong.crews import Foreman
from stoneage.bots.strong.model import Model, values_at
from stoneage.bots.strong.outlook import BIT, Outlook, Plan, Table, plan_of
from stoneage.bots.strong.stock import Market, Memo, covers, hauls, prices, unpack
from stoneage.bots.strong.terms import bottoms, unseen_cards
from stoneage.rules.cards import CARDS
from stoneage.rules.scoring import LAST_ROUND
from stoneage.rules.spots import BUILDING_SPOTS, CARD_SPOTS, Spot
from stoneage.rules.state import State

# What a round is expected to take from the display and from each stack, before anyone has placed.
_CARDS_A_ROUND = 3.2
_TILES_A_ROUND = 0.5
# Keeps a bot playing for points when the game is as good as won or lost.
_WORTH_OF_A_POINT = 0.0005


class Verdict(NamedTuple):
    chance: float
    last_round: bool
    # A spot where the seat should not buy, so that the game goes on.
    held_back: Spot | None = None


class Judge:
    """Judges the ways in which the round in `state` could go on."""

    def __init__(self, model: Model, state: State) -> None:
        self.model, self._state = model, state
        if state.stage == "placement":
            stacks = [max(1, stack.left - _TILES_A_ROUND) for stack in state.stacks]
            expected = model.rounds_left(state.deck + len(CARD_SPOTS) - _CARDS_A_ROUND, stacks)
        else:
            expected = self._rounds_after(set(state.spots))
        self.horizon = round(expected * 4) / 4
        self._tables = Memo(self._table)
        self._foremen = Memo(self._hire)

    def foreman(self, seat: int, last_round: bool) -> Foreman:
        return self._foremen[seat, 0 if last_round else self.horizon]

    def ends(self, bought: set[Spot]) -> bool:
        """Whether the game ends with this round if the pieces at these spots are bought."""
        state = self._state
        stacks = zip(BUILDING_SPOTS, state.stacks, strict=False)
        if state.round >= LAST_ROUND or any(left <= (spot in bought) for spot, (_, left) in stacks):
            return True
        needed = 0
        for spot, card in zip(CARD_SPOTS, state.display, strict=True):
            if card is None or spot in bought:
                needed += 2 if card and CARDS[card].effect == "extra_card" else 1
        return state.deck < needed

    def verdict(self, state: State, seat: int) -> Verdict:
        """A seat's prospects once everyone has placed as in `state`."""
        plans = [plan_of(state, each) for each in range(state.players)]
        bought = set(state.spots)
        if not self.ends(bought):
            return Verdict(self._chance(seat, plans, self._rounds_after(bought)), False)
        ending = self._chance(seat, plans, 0)
        decisive = [spot for spot in BIT if spot in bought and not self.ends(bought - {spot})]
        if not decisive:
            return Verdict(ending, True)
        certainty, alternatives = 1.0, []
        for spot in decisive:
            owner = next(each for each, people in enumerate(state.spots[spot]) if people)
            paying = self._chance_of_paying(owner, plans[owner], spot)
            certainty *= paying
            without = list(plans)
            without[owner] = Plan(plans[owner].claims - BIT[spot], plans[owner].crews)
            going_on = self._chance(seat, without, self._rounds_after(bought - {spot}))
            alternatives.append((paying, going_on, spot, owner))
        otherwise = min(alternatives)[1]
        best = Verdict(certainty * ending + (1 - certainty) * otherwise, certainty > 0.3)
        for _, going_on, spot, owner in alternatives:
            if owner == seat and going_on > best.chance + 1e-9:
                best = Verdict(going_on, False, spot)
        return best

    def _chance(self, seat: int, plans: list[Plan], horizon: float) -> float:
        worths = []
        for each, plan in enumerate(plans):
            outlook = self.foreman(each, not horizon).outlook
            longer = (horizon - self.horizon) * outlook.growth if horizon else 0
            worths.append(outlook.worth[plan] + longer)
        # A lead means less the more there is still to play.
        doubt = 4 + 5 * sqrt(self.horizon if horizon else 0)
        leads = [
            worth - worths[seat]
            for each, worth in enumerate(worths)
            if each != seat and not self._state.seats[each].resigned
        ]
        odds = fsum([exp(min(50, lead / doubt)) for lead in leads])
        return 1 / (1 + odds) - _WORTH_OF_A_POINT * fsum(leads) / max(1, len(leads))

    def _rounds_after(self, bought: set[Spot]) -> float:
        state = self._state
        shown = zip(CARD_SPOTS, state.display, strict=True)
        cards = state.deck + sum([bool(card) and spot not in bought for spot, card in shown])
        stacks = zip(BUILDING_SPOTS, state.stacks, strict=False)
        heights = [max(1, left - (spot in bought)) for spot, (_, left) in stacks]
        return self.model.rounds_left(cards, heights)

    def _hire(self, key: tuple[int, float]) -> Foreman:
        (seat, horizon), state = key, self._state
        turn = (seat - state.first_player - 1) % state.players
        return Foreman(Outlook(self._tables[horizon], state.tribes[seat], turn))

    def _table(self, horizon: float) -> Table:
        state, unseen = self._state, unseen_cards(self._state)
        return Table(
            model=self.model,
            horizon=horizon,
            market=Market(values_at(self.model, horizon)),
            display=state.display,
            tiles=tuple([stack.top for stack in state.stacks]),
            unseen=unseen,
            to_come=bottoms(unseen),
            can_draw=state.deck > 0,
        )

    def _chance_of_paying(self, seat: int, plan: Plan, spot: Spot) -> float:
        outlook = self.foreman(seat, True).outlook
        stock, _, bonus = outlook.means
        found, chances = hauls(plan.crews[1:], bonus)
        if spot in CARD_SPOTS:
            enough = [sum(unpack(stock + haul)) > CARD_SPOTS[spot] for haul in found]
        else:
            ways = prices(self._state.stacks[BUILDING_SPOTS[spot]].top or "")
            enough = [any(covers(stock + haul, cost) for cost, _ in ways) for haul in found]
        return fsum([chance for chance, can in zip(chances, enough, strict=True) if can])

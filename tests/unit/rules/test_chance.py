from stoneage.rules.buildings import BUILDINGS
from stoneage.rules.cards import CARDS
from stoneage.rules.chance import SeededChance
from tests.support.games import OPEN, PERSON, Table

SEED = "01" * 32


def test_the_test_vector():
    table = Table([OPEN, PERSON], SEED)
    table.join(0, "abc")
    assert table.game.created.commitment.startswith("72cd6e8422c407fb")
    assert table.state.decision.seat == 1
    assert table.state.display == ("C24", "C27", "C23", "C10")
    assert [stack.top for stack in table.state.stacks] == ["B15", "B04"]
    for _ in range(2):
        table.move({"type": "place", "spot": "hunt", "people": 5})
    for _ in range(2):
        table.move({"type": "resolve", "spot": "hunt"})
    dice = [face for event in table.events if event.type == "DiceRolled" for face in event.dice]
    assert dice[:8] == [6, 1, 1, 1, 4, 5, 5, 3]


def test_every_piece_is_dealt_once():
    chance = SeededChance(SEED, [""] * 4)
    assert sorted(chance.card(left) for left in range(1, 37)) == list(CARDS)
    tiles = [chance.building(stack, left) for stack in range(4) for left in range(1, 8)]
    assert sorted(tiles) == list(BUILDINGS)


def test_a_nonce_counts_for_its_seat_whatever_the_order_of_joining():
    def display(*joins):
        table = Table([OPEN, OPEN], SEED)
        for seat, nonce in joins:
            table.join(seat, nonce)
        return table.state.display

    assert display((0, "a"), (1, "b")) == display((1, "b"), (0, "a"))
    assert display((0, "a"), (1, "b")) != display((0, "b"), (1, "a"))
    assert display((0, "ab"), (1, "")) != display((0, "a"), (1, "b"))

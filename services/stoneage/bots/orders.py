"""Playing people's standing orders. No bot chooses anything here."""

from collections.abc import Iterable

from stoneage.gameplay.standing_orders import consult
from stoneage.history.game import Game
from stoneage.rules.causes import Answer
from stoneage.runtime.context import Context
from stoneage.store.events import orders
from stoneage.store.events.records import live_records
from stoneage.store.queues.submit import Submission, submit


async def play_orders(context: Context, partition: int, games: Iterable[Game]) -> None:
    """Safe to repeat: a move counts only for its decision, and for the orders that it came from."""
    asked = [
        (game, game.state.decision)
        for game in games
        if game.state.decision is not None and game.format > 1 and not game.state.bot_to_move
    ]
    records = await live_records(context.redis, partition, [game.id for game, _ in asked])
    moves = []
    for game, decision in asked:
        if (record := records.get(game.id)) is None:
            continue
        obeyed, usage, signed = consult(game.state, record, decision.seat)
        if obeyed.move is not None:
            answer = Answer(by="orders", seat=decision.seat, decision=decision.id, move=obeyed.move)
            # A placement that was sent again with its old signature is played as unsigned.
            if signed and not game.signers.is_spent(decision.seat, signed[0]):
                answer = answer.model_copy(update={"order": signed[0], "signature": signed[1]})
            moves.append(Submission(game.id, answer, orders=usage))
        elif obeyed.placements_used:
            await orders.skip(context.redis, game.id, decision.id, usage)
    if moves:
        await submit(context.redis, partition, moves)

"""Counts each first move and each ending exactly once, without a write that spans two records.

1. `announce` adds the result to the player's pending ones.
2. The deal is saved.
3. `settle` moves what the deal shows to be true into the figures, in one write to the player.

Whoever comes next repeats step 3, so a crash loses nothing. Nothing is counted twice: the player
is read before the deal, and step 1 succeeds only if the player has not changed since, so a result
that has been settled cannot be announced again.
"""

from dataclasses import dataclass

from api.services.boards import Board, Boards
from api.services.caller import Caller
from api.services.deal import Deal
from api.services.deal_shelf import DealShelf
from api.services.player import Figures, Player, Result
from api.services.players import Players
from api.services.records import DamagedRecordError
from api.services.retry import attempts


@dataclass(frozen=True)
class Ledger:
    players: Players
    shelf: DealShelf
    boards: Boards

    def announce(self, caller: Caller, deal: Deal, result: Result) -> bool:
        """False if the player has changed, in which case the deal must be read again."""
        player = caller.signed_in
        if result.ranked_on:
            self.boards.expect(Board(result.game, result.ranked_on), player.id)
        if earlier := player.pending.get(deal.id):
            first_move = result.first_move or earlier.first_move
            result = (result if result.ending else earlier)._replace(first_move=first_move)
        player.pending[deal.id] = result
        return self.players.save(caller)

    def announce_deletion(self, caller: Caller, deal: Deal) -> bool:
        """Counts what the deal still owes, as it is about to go. False as for `announce`."""
        player = caller.signed_in
        self._count_pending(player, deal)
        player.pending.pop(deal.id, None)
        if deal.moves_made and not deal.is_final:
            player.pending[deal.id] = Result(
                deal.game.id, False, "given_up", finished_at=deal.seen_at
            )
        return self.players.save(caller)

    def settle(self, caller: Caller, saved: Deal | None = None) -> None:
        """`saved` is a deal that this request has just written, which spares reading it."""
        for _ in attempts():
            if not self._count_pending(caller.signed_in, saved) or self.players.save(caller):
                return
            saved = None

    def _count_pending(self, player: Player, known: Deal | None) -> bool:
        """Whether it changed the player."""
        due = [self._take_due(player, deal_id, known) for deal_id in list(player.pending)]
        results = sorted(filter(None, due), key=lambda result: result.finished_at)
        for result in results:
            if result.ranked_on:
                self.boards.enter(Board(result.game, result.ranked_on), player.id, result)
            player.figures.setdefault(result.game, Figures()).add(result)
        return bool(results)

    def _take_due(self, player: Player, deal_id: str, deal: Deal | None) -> Result | None:
        """Takes out of the pending results the part of this one that has happened."""
        pending = player.pending[deal_id]
        if deal is None or deal.id != deal_id:
            try:
                deal, _ = self.shelf.find(deal_id) or (None, None)
            except DamagedRecordError:
                return None
            if deal is None:
                # Deleted as announced, or expired unrepaired. The rules had passed the move.
                return player.pending.pop(deal_id)
            self.shelf.confirm(deal)

        first_move = pending.first_move and deal.moves_made > 0
        if pending.ending and deal.is_final:
            del player.pending[deal_id]
            return Result.of(deal, first_move)
        if first_move and pending.ending:
            player.pending[deal_id] = pending._replace(first_move=False)
        elif first_move or deal.is_final:
            del player.pending[deal_id]
        else:
            return None
        return Result(pending.game, first_move)

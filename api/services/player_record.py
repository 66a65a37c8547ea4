"""A player as a stored record."""

from api.services.player import Figures, Player, Result
from api.services.records import pack, unpack
from api.stores.base import Record


def player_key(player_id: str) -> str:
    return f"player:{player_id}"


def encode_player(player: Player) -> bytes:
    return pack(
        {
            "name": player.name,
            "token_hash": player.token_hash,
            "expires_at": player.expires_at,
            "figures": player.figures,
            "pending": {deal_id: list(result) for deal_id, result in player.pending.items()},
        }
    )


def decode_player(player_id: str, record: Record) -> Player:
    fields, _ = unpack(record.data)
    fields["figures"] = {game: Figures(**each) for game, each in fields["figures"].items()}
    fields["pending"] = {deal_id: Result(*each) for deal_id, each in fields["pending"].items()}
    return Player(player_id, revision=record.revision, **fields)

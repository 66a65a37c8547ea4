"""A deal as a stored record."""

from api.services.deal import Deal
from api.services.records import NewerRecordError, pack, unpack
from api.stores.base import Record
from engine.games import game_with
from engine.history import History

# These names are part of the stored format. One that is absent has its default.
_OPTIONAL_FIELDS = (
    "expires_at",
    "started_at",
    "finished_at",
    "version",
    "moves_made",
    "writes",
    "assisted",
)


def deal_key(deal_id: str) -> str:
    return f"deal:{deal_id}"


def encode_deal(deal: Deal) -> bytes:
    fields = {
        "game": deal.game.id,
        "options": deal.game.chosen,
        "seed": deal.seed,
        "server_chose_seed": deal.server_chose_seed,
        "created_at": deal.created_at,
    }
    for name in _OPTIONAL_FIELDS:
        if value := getattr(deal, name):
            fields[name] = value
    return pack(fields, deal.history.to_bytes())


def decode_deal(deal_id: str, record: Record) -> Deal:
    fields, history = unpack(record.data)
    options = fields.pop("options")
    try:
        game = game_with(fields.pop("game"), **options)
    except LookupError:
        raise NewerRecordError from None
    return Deal(deal_id, game, History.from_bytes(history), revision=record.revision, **fields)

"""Creates a player, reads a typed error and wins a deal: python play.py [server address]"""

import sys
from uuid import uuid4

from solitaire_api_client import AuthenticatedClient, Client
from solitaire_api_client.api.deals import create_deal
from solitaire_api_client.api.play import play_moves, undo
from solitaire_api_client.api.players import create_player
from solitaire_api_client.api.solver import analyse
from solitaire_api_client.models import (
    Analysis,
    Deal,
    NewDeal,
    NewPlayer,
    PlayerName,
    PlayRequest,
    Problem,
)

address = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8000"

player = create_player.sync(client=Client(address), body=PlayerName(name="Python"))
assert isinstance(player, NewPlayer), player
client = AuthenticatedClient(address, token=player.token)

deal = create_deal.sync(client=client, body=NewDeal(game="astrocyte", winnable=True))
assert isinstance(deal, Deal), deal

refusal = undo.sync(deal.id, client=client)
assert isinstance(refusal, Problem), refusal
print(f"{refusal.code}: {refusal.detail}")

analysis = analyse.sync(deal.id, client=client)
assert isinstance(analysis, Analysis), analysis
for move in analysis.solution or []:
    body = PlayRequest(move=move, version=deal.version)
    deal = play_moves.sync(deal.id, client=client, body=body, idempotency_key=str(uuid4()))
    assert isinstance(deal, Deal), deal
print(f"{player.name} {deal.status}")

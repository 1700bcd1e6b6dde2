"""Plays a match with the client that test_openapi.py generates, and verifies its record."""

import sys

from generated import AuthenticatedClient, Client, models
from generated.api.matches import get_match, get_record, take_actions
from generated.api.players import create_player
from generated.api.rules import replay_record
from generated.api.tickets import create_ticket, get_ticket

url = sys.argv[1]
player = create_player.sync(client=Client(url), body=models.NewPlayer(name="generated"))
client = AuthenticatedClient(url, token=player.token)

terms = models.NewTicket(game=models.NewTicketGame.FACE_TO_FACE, bot_after=0)
ticket = create_ticket.sync(client=client, body=terms)
while ticket.match is None:
    ticket = get_ticket.sync(ticket.id, client=client, wait=3)

match = get_match.sync(ticket.match, client=client)
while match.status is models.FaceToFaceMatchStatus.LIVE:
    if match.legal_actions:
        body = models.MatchActions(version=match.version, actions=match.legal_actions[:1])
        match = take_actions.sync(match.id, client=client, body=body)
    else:
        match = get_match.sync(match.id, client=client, after=match.version, wait=3)

record = models.RecordToReplay.from_dict(get_record.sync(match.id, client=client).to_dict())
replayed = replay_record.sync(models.ReplayRecordGame.FACE_TO_FACE, client=client, body=record)
print(match.status, replayed.verified)

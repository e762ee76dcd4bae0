"""A client for the PostgreSQL extension game_rules; see docs/clients.md in its source.

The types of its results are in game_rules.client.catalogue.
"""

from .asynchronous import AsyncClient, AsyncTransactionClient
from .blocking import Client, TransactionClient
from .calls import new_request_id
from .errors import CallFailed, GameError, OutcomeUnknown, Refusal

__all__ = [
    "AsyncClient",
    "AsyncTransactionClient",
    "CallFailed",
    "Client",
    "GameError",
    "OutcomeUnknown",
    "Refusal",
    "TransactionClient",
    "new_request_id",
]

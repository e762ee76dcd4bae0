"""What can go wrong with one try of a call, and the errors that its caller gets in the end."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, cast

import psycopg

from .catalogue import ERROR_CODES, Reason

REASONS = {"42501": "not_permitted"}


@dataclass(frozen=True)
class Fault:
    """Why a try gave no result. Without a SQLSTATE, the connection failed."""

    message: str
    sqlstate: str | None = None
    reason: str | None = None
    details: dict[str, Any] = field(default_factory=dict)
    hint: str | None = None
    cause: Exception | None = None
    unsent: bool = False  # The call never left this process.
    shared: bool = False  # It ended a statement of several calls, so any may be to blame.

    @staticmethod
    def of(error: Exception) -> Fault:
        if not isinstance(error, psycopg.Error) or not error.sqlstate:
            return Fault(str(error), cause=error)

        # In PostgreSQL's own errors, these two name a real constraint and column.
        ours = error.sqlstate.startswith(("RG", "08"))
        reason = error.diag.constraint_name if ours else REASONS.get(error.sqlstate)
        figures = error.diag.column_name if ours else None
        details = json.loads(figures or "{}", parse_float=Decimal)
        message = error.diag.message_primary or str(error)
        return Fault(message, error.sqlstate, reason, details, error.diag.message_hint, error)

    def _is(self, *prefixes: str) -> bool:
        return (self.sqlstate or "08").startswith(prefixes)

    @property
    def is_refusal(self) -> bool:
        """Class 22 is a value that does not fit its type, and RG001 a game that is not set up."""
        refused = self._is("RG", "22") and not self._is("RG001")
        return refused and not self.shared and not self.unsent

    @property
    def is_transient(self) -> bool:
        """Failed connections, conflicts, locks, and a server that is full, starting or stopping."""
        return self._is("08", "40001", "40P01", "53300", "55P03", "57P")

    @property
    def leaves_doubt(self) -> bool:
        """These can come after a commit. Even a cancel can, on a router."""
        certain = self.unsent or self.reason == "shard_away"
        return not certain and self._is("08", "53", "57", "58", "XX")

    def final_error(self, in_doubt: bool, request_id: str | None) -> GameError:
        """The error for a call's last fault, given whether any try may have been carried out."""
        # A refusal ends the doubt only if the server got as far as looking up the request id.
        if self.is_refusal and (self._is("RG") or not in_doubt):
            return Refusal(self, request_id)
        return (OutcomeUnknown if in_doubt else CallFailed)(self, request_id)


class GameError(Exception):
    """Pass its request_id to make the same call again. A call that takes none has None."""

    def __init__(self, fault: Fault, request_id: str | None) -> None:
        super().__init__(fault, request_id)
        self.__cause__ = fault.cause
        self.message = fault.message
        self.sqlstate = fault.sqlstate
        self.reason = cast("Reason | None", fault.reason)
        self.request_id = request_id

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        named = f"reason={self.reason!r}, request_id={self.request_id!r}"
        return f"{type(self).__name__}({self.message!r}, {named})"


class Refusal(GameError):
    """The game said no, and nothing changed. The view error_codes has its code and HTTP status."""

    def __init__(self, fault: Fault, request_id: str | None) -> None:
        super().__init__(fault, request_id)
        self.sqlstate: str = fault.sqlstate or ""
        if self.sqlstate.startswith("22"):
            self.sqlstate = "RG002"

        code, http_status = ERROR_CODES.get(self.sqlstate, (self.sqlstate, 500))
        self.code: str = code
        self.http_status: int = http_status
        self.reason: Reason = cast(Reason, fault.reason or code)
        self.details = fault.details
        self.hint = fault.hint


class CallFailed(GameError):
    """The call could not be made, and nothing changed."""


class OutcomeUnknown(GameError):
    """The call may have been carried out. To find out, make it again with this request id."""


def bad_argument(argument: str, problem: str) -> Refusal:
    return Refusal(Fault(f"{argument} {problem}", "RG002", details={"argument": argument}), None)

"""Which calls go next. A call is ready when its characters have no earlier one unfinished."""

from __future__ import annotations

from collections import Counter, OrderedDict
from itertools import islice
from typing import Literal

from .calls import Call

# Groups take turns, and do not wait for each other. Calls that met a lock or an outage are
# "deferred", so that they do not hold up new ones again.
Group = Literal["new", "deferred", "alone"]

# Larger batches are hardly faster, and hold their locks for longer.
MAX_BATCH = 200


class Queue:
    def __init__(self) -> None:
        # Each character's unfinished calls, oldest first.
        self._lanes: dict[str, list[Call]] = {}
        # Those that are neither on their way nor pausing.
        self._waiting: dict[Call, Group] = {}
        # No group is empty, and the one whose turn it is comes first.
        self._ready: dict[Group, OrderedDict[Call, None]] = {}

    @property
    def has_ready(self) -> bool:
        return bool(self._ready)

    def add(self, call: Call) -> None:
        for character in call.characters:
            self._lanes.setdefault(character, []).append(call)
        self.resume(call, "new" if call.is_action else "alone")

    def resume(self, call: Call, group: Group) -> None:
        """Let a call be taken again. It has kept its place."""
        self._waiting[call] = group
        self._promote(call)

    def remove(self, call: Call) -> None:
        for character in call.characters:
            lane = self._lanes[character]
            lane.remove(call)
            if lane:
                self._promote(lane[0])
            else:
                del self._lanes[character]

    def take(self) -> list[Call]:
        """The calls for one statement: ready ones, and those that wait only for others of them."""
        group = next(iter(self._ready))
        ready = self._ready.pop(group)
        most = 1 if group == "alone" else MAX_BATCH
        batch = list(islice(ready, most))
        passed: Counter[str] = Counter()

        def following(character: str) -> list[Call]:
            return self._lanes[character][passed[character] : passed[character] + 1]

        for call in batch:
            ready.pop(call, None)
            del self._waiting[call]
            for character in call.characters:
                passed[character] += 1
                for follower in following(character):
                    if (
                        len(batch) < most
                        and self._waiting.get(follower) in ("new", "deferred")
                        and all(following(other) == [follower] for other in follower.characters)
                    ):
                        batch.append(follower)
        if ready:
            self._ready[group] = ready
        return batch

    def _promote(self, call: Call) -> None:
        if call in self._waiting and all(self._lanes[c][0] is call for c in call.characters):
            self._ready.setdefault(self._waiting[call], OrderedDict())[call] = None

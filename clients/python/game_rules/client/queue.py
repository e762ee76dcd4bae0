"""Which calls go next. A call is ready when its characters have no earlier one unfinished.

So a batch has one call for each character. With two, a reply could be lost after the first was
refused and the second carried out, and a retry would then carry out the first behind it.
"""

from __future__ import annotations

from collections import defaultdict, deque
from typing import Literal

from .calls import Call

# Groups take turns, and share no batch. Calls that met a lock or an outage are "deferred", so
# that they do not hold up new ones again.
Group = Literal["new", "deferred", "alone"]

# Larger batches are hardly faster, and hold their locks for longer.
MAX_BATCH = 100


class Queue:
    def __init__(self) -> None:
        # Each character's unfinished calls, oldest first.
        self._lanes: defaultdict[str, deque[Call]] = defaultdict(deque)
        # No group is empty, and the one whose turn it is comes first.
        self._ready: defaultdict[Group, deque[Call]] = defaultdict(deque)

    @property
    def has_ready(self) -> bool:
        return bool(self._ready)

    def add(self, call: Call) -> None:
        for character in call.characters:
            self._lanes[character].append(call)
        self._offer(call)

    def take(self) -> list[Call]:
        """The calls for one statement. Each keeps its turn until it is removed."""
        group = next(iter(self._ready))
        ready = self._ready.pop(group)
        count = 1 if group == "alone" else min(len(ready), MAX_BATCH)
        calls = [ready.popleft() for _ in range(count)]
        if ready:
            self._ready[group] = ready
        return calls

    def resume(self, call: Call, group: Group) -> None:
        self._ready[group].append(call)

    def remove(self, call: Call) -> None:
        for character in call.characters:
            lane = self._lanes[character]
            lane.popleft()
            if lane:
                self._offer(lane[0])
            else:
                del self._lanes[character]

    def _offer(self, call: Call) -> None:
        if all(self._lanes[character][0] is call for character in call.characters):
            self.resume(call, "new" if call.is_action else "alone")

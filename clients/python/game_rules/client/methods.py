"""What lets one generated class serve both the blocking and the asynchronous clients."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import TYPE_CHECKING, Any, Generic, TypeVar, Union, cast, overload
from uuid import UUID

Id = Union[str, int, UUID]
Whole = Union[int, str]


class Caller:
    def _call(self, name: str, values: tuple[Any, ...], named: dict[str, Any]) -> Any:
        raise NotImplementedError


class Blocking:
    """Its methods return their results."""


class Awaited:
    """Its methods are coroutines."""


if TYPE_CHECKING:
    from typing_extensions import Concatenate, ParamSpec

    P = ParamSpec("P")
    R = TypeVar("R")

    class Method(Generic[P, R]):
        @overload
        def __get__(self, client: Blocking, owner: type) -> Callable[P, R]: ...

        @overload
        def __get__(self, client: Awaited, owner: type) -> Callable[P, Coroutine[Any, Any, R]]: ...

        def __get__(self, client: object, owner: type) -> Any: ...


def method(declaration: Callable[Concatenate[Any, P], R]) -> Method[P, R]:
    """Make an empty method call the SQL function of its name."""

    @wraps(declaration)
    def call(self: Caller, *values: Any, **named: Any) -> Any:
        declaration(self, *values, **named)  # Python itself refuses wrong arguments.
        return self._call(declaration.__name__, values, named)

    return cast("Method[P, R]", call)

"""Declaring routes with decorators, and turning what their functions return into responses."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from sunderkit.web.routing.parameters import call

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Operation:
    """One method at one path. Its function returns a `Response`, or a value to send as JSON."""

    method: str
    path: str
    function: Callable[..., Any]
    status_code: int = 200
    max_body_size: int | None = None  # By default, the application's limit holds.
    openapi_extra: dict[str, Any] = field(default_factory=dict)

    async def respond(self, request: Request) -> Response:
        answer = await call(self.function, request, {})
        if isinstance(answer, Response):
            return answer
        data = msgspec.json.encode(answer, enc_hook=_plain_value)
        return Response(data, self.status_code, media_type="application/json")

    def route(self) -> Route:
        return Route(
            self.path, self.respond, methods=[self.method], max_body_size=self.max_body_size
        )


def _plain_value(value: object) -> object:
    """Convert a subclass that msgspec will not write, such as numpy's float."""
    for plain in (float, str):
        if isinstance(value, plain):
            return plain(value)
    raise NotImplementedError(f"{type(value)} cannot be written as JSON.")


class Router:
    """A group of routes. The decorators' options are the fields of `Operation`."""

    def __init__(self, *, tag: str, prefix: str = "") -> None:
        self.tag = tag  # The group's heading in /openapi.json.
        self.operations: list[Operation] = []
        self._prefix = prefix

    def get(self, path: str, **options: Any) -> Callable[[Function], Function]:
        return self._adding("GET", path, options)

    def post(self, path: str, **options: Any) -> Callable[[Function], Function]:
        return self._adding("POST", path, options)

    def delete(self, path: str, **options: Any) -> Callable[[Function], Function]:
        return self._adding("DELETE", path, options)

    def routes(self) -> list[Route]:
        return [each.route() for each in self.operations]

    def _adding(
        self, method: str, path: str, options: dict[str, Any]
    ) -> Callable[[Function], Function]:
        def add(function: Function) -> Function:
            self.operations.append(Operation(method, self._prefix + path, function, **options))
            return function

        return add

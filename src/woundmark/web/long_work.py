"""Long work as server-sent events: how far it has come, and then what it found. It stops when its page does."""

import json
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from typing import Any, TypeVar

import msgspec
from sse_starlette import EventSourceResponse
from starlette.responses import Response

from woundmark.errors import WoundmarkError
from woundmark.rules import Ruleset
from woundmark.web.refusals import plain
from woundmark.web.rendering import render

Message = dict[str, Any]
T = TypeVar("T")


def basis(subject: object, rules: Ruleset) -> str:
    """A hash of what a result was worked out from, by which a page tells that it is out of date."""
    return f"{hash(msgspec.json.encode((subject, rules.house, rules.massive))):x}"


def found(template: str, /, **values: Any) -> Message:
    return {"html": render(template, **values), "done": True}


async def watched(
    figures: AsyncGenerator[Any],
    result: type[T],
    shown: Callable[[T], Message],
    so_far: Callable[[Any], str] = lambda step: step.text,
) -> AsyncGenerator[Message]:
    """Each of the `figures` is progress, until one is a `result`."""
    async with aclosing(figures):
        async for each in figures:
            if isinstance(each, result):
                yield shown(each)
            else:
                html = render("odds/so-far.html", text=so_far(each), done=each.done, total=each.total)
                yield {"html": html, "done": False}


def streamed(start: Callable[[], Awaitable[AsyncGenerator[Message]]]) -> Response:
    """A refusal is the last message, since a page cannot read why a stream failed."""

    async def events() -> AsyncIterator[str]:
        try:
            async with aclosing(await start()) as messages:
                async for message in messages:
                    yield json.dumps(message)
        except WoundmarkError as error:
            yield json.dumps(found("odds/refused.html", message=plain(str(error))))

    return EventSourceResponse(events(), send_timeout=30)

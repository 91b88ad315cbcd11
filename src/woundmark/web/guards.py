"""Who is asking, and whether they may. Every route is made by `route`, and is closed to any role that it omits."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any, Literal, cast

from starlette.datastructures import FormData, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from woundmark import limits
from woundmark.campaign import Player
from woundmark.campaign.players.permissions import ONLY_THE_GM
from woundmark.errors import BadInput, Forbidden, StorageError, WoundmarkError
from woundmark.text import integer, listed, printable, quoted, whole
from woundmark.web.forms import label
from woundmark.web.refusals import plain
from woundmark.web.rendering import render
from woundmark.web.snapshots import Snapshot
from woundmark.web.table import ServedCampaign
from woundmark.web.views import View, for_gm, for_player, for_preparing

Who = Literal["gm", "player", "stranger"]
GM: tuple[Who, ...] = ("gm",)
PLAYER: tuple[Who, ...] = ("player",)
TABLE: tuple[Who, ...] = ("gm", "player")
ANYONE: tuple[Who, ...] = ("gm", "player", "stranger")
BODY = 300_000  # bytes
READ_ONLY_TOKEN = "The players' token only reads. A bot plays a character with the GM's token and player=ID."
_YES, _NO = ("true", "1", "yes", "on"), ("false", "0", "no", "off")
_STATUS = {BadInput: 400, Forbidden: 403, StorageError: 503}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with no-referrer, posts would send "Origin: null"
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Visit(Request):
    """A request to a table."""

    @property
    def table(self) -> ServedCampaign:
        return cast(ServedCampaign, self.app.state.table)

    @property
    def bearer(self) -> str | None:
        scheme, _, token = self.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else None

    @property
    def role(self) -> Who:
        """Judged afresh each time, so that a new link shuts out a stream that is already open."""
        keys, bearer = self.table.keys, self.bearer
        return (keys.role_stamped(self.session) if bearer is None else keys.role_of(bearer)) or "stranger"

    @property
    def browser(self) -> str:
        """What a seat belongs to. A bot has none."""
        return "" if self.bearer is not None else str(self.session.get("browser", ""))

    @property
    def player(self) -> Player | None:
        """None for the GM, unless a bot of theirs asks the API to treat it as a character's player."""
        named = self.query_params.get("player") if self.url.path.startswith("/api/") else None
        if self.role == "gm":
            return None if named is None else Player(whole(named, "The id in player=", 1, limits.INTEGER))
        if named is not None:
            raise Forbidden("Only the GM's token can give player=.")
        return Player(self.table.keys.seats.get(self.browser))

    def view(self, snapshot: Snapshot) -> View:
        seats = self.table.keys.seats
        if self.role != "gm":
            return for_player(snapshot, seats.get(self.browser), seats.values())
        page = self.query_params.get("page", "")
        preparing = self.url.path in ("/prepare", "/creature") or page.startswith("prepare")
        return for_preparing(snapshot) if preparing else for_gm(snapshot, seats.values())

    def number(self, name: str, most: int | None = None, *, least: int = 0) -> int | None:
        """With no `most`, the range is left to whatever takes the number."""
        text = self.query_params.get(name, "").strip()
        if not text:
            return None
        return integer(text, label(name)) if most is None else whole(text, label(name), least, most)

    def numbers(self, *names: str) -> dict[str, Any]:
        """Those that are given."""
        found = {name: self.number(name) for name in names}
        return {name: number for name, number in found.items() if number is not None}

    def flag(self, name: str, form: FormData | None = None) -> bool:
        """A blank in the query is not given. In a `form` it is a yes, since only a ticked box is sent."""
        fields, blank = (self.query_params, "false") if form is None else (form, "true")
        word = str(fields.get(name, "false")).strip().lower() or blank
        if word not in _YES + _NO:
            raise BadInput(f"{label(name)} must be true or false, not {quoted(word)}.")
        return word in _YES

    def allow_only(self, *parameters: str) -> None:
        """So that a slip in a query's names is not taken for its default."""
        for name in self.query_params:
            if name not in parameters:
                raise BadInput(f"There is no parameter {quoted(name)} here. It takes {listed(parameters or ['none'])}.")

    async def fields(self) -> FormData:
        return await self.form(max_files=0, max_fields=2_000)


Handler = Callable[[Visit], Awaitable[Response | dict[str, Any]]]


class GuardedRoute(Route):
    roles: Collection[Who]
    body: int

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Starlette's refusal of a large body names no limit and is not JSON, so it is worded like the others."""
        too_large = False

        async def reworded(message: Message) -> None:
            nonlocal too_large
            too_large |= message.get("status") == 413
            if not too_large:
                await send(message)

        await super().handle(scope, receive, reworded)
        if too_large:
            message = f"That is larger than the limit of {self.body:,} bytes."
            await _refusal(Visit(scope), 413, message, "Refused", None)(scope, receive, send)


def route(
    method: Literal["GET", "POST"],
    path: str,
    roles: Collection[Who],
    body: int = BODY,
    takes: Sequence[str] | None = None,
) -> Callable[[Handler], GuardedRoute]:
    """With `takes`, any other parameter in the query is refused."""

    def make(handler: Handler) -> GuardedRoute:
        async def endpoint(request: Request) -> Response:
            visit = Visit(request.scope, request.receive)
            try:
                _admit(visit, roles)
                if takes is not None:
                    visit.allow_only(*takes)
                answer = await handler(visit)
                return answer if isinstance(answer, Response) else JSONResponse(answer)
            except WoundmarkError as error:
                status = next((code for kind, code in _STATUS.items() if isinstance(error, kind)), 409)
                return _refusal(visit, status, str(error), type(error).__name__, error.needs)
            except HTTPException as error:
                return _refusal(visit, error.status_code, error.detail, "Refused", None)
            except ClientDisconnect:
                return Response(status_code=400)
            except OSError as error:  # Starlette keeps a large upload in a temporary file
                message = f"The server cannot do that: {error.strerror}. Check its disk's space and try again."
                return _refusal(visit, 503, message, StorageError.__name__, None)

        made = GuardedRoute(path, endpoint, methods=[method], name=handler.__name__, max_body_size=body)
        made.roles, made.body = roles, body
        return made

    return make


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self.app(scope, receive, with_headers)


def _admit(visit: Visit, roles: Collection[Who]) -> None:
    if visit.role not in roles:
        if visit.role == "stranger":
            raise HTTPException(401, "Open the table's link, or scan its QR code. The GM has both.")
        raise Forbidden(ONLY_THE_GM if "gm" in roles else "That is for players.")
    # A browser adds cookies to a post from any site, but never a token. So only a bot may leave Origin out.
    origin = visit.headers.get("origin")
    by_bot = origin is None and visit.bearer is not None
    if visit.method == "POST" and not by_bot and origin != f"{visit.url.scheme}://{visit.headers['host']}":
        raise Forbidden("A change must come from the table's own page.")


def _refusal(visit: Visit, status: int, message: str, kind: str, needs: str | None) -> Response:
    message = message if visit.bearer is not None else plain(message)
    if "text/html" in visit.headers.get("accept", ""):
        return HTMLResponse(render("refused.html", message=printable(message)), status)
    return JSONResponse({"error": printable(message), "kind": kind, "needs": needs}, status)

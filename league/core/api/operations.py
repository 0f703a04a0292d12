"""Makes functions into operations. As with a page's route, that both declares who may call and enforces it.

A function's name is the operation's id, the first line of its docstring the summary, and what it returns
the schema of its answer.
"""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from inspect import Parameter, cleandoc, signature
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from ninja import Router

from league.core.api.access import READING, PersonalToken, asker, require_small_body
from league.core.api.errors import documented, not_found
from league.core.api.paging import Page
from league.core.api.reports import KEY_HEADER, keyed
from league.core.competitions.readable import readable_by
from league.core.game.interface import GAMES
from league.core.journal.write import Caller
from league.core.models import Competition, User

F = TypeVar("F", bound=Callable[..., Any])
M = TypeVar("M", bound=Model)
REQUEST_KEY = Parameter("key", Parameter.KEYWORD_ONLY, annotation=str, default=KEY_HEADER)


class Operations:
    """Those outside any one competition. Each function takes the request first."""

    prefix = ""
    who = "anyone"
    statuses: tuple[int, ...] = (401,)
    parameters: tuple[Parameter, ...] = ()

    def __init__(self, tag: str) -> None:
        self.router = Router(tags=[tag])

    def read(self, path: str, *, name: str = "") -> Callable[[F], F]:
        return lambda view: self._add(view, "GET", path, name, self.who, self.statuses, READING)

    def first_argument(self, request: HttpRequest, arguments: dict[str, Any]) -> object:
        return request

    def _add(
        self, view: F, method: str, path: str, name: str, who: str, statuses: tuple[int, ...], auth: Any
    ) -> F:
        own = signature(view)
        rest = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in list(own.parameters.values())[1:]]
        rest = [*self.parameters, *rest, *([REQUEST_KEY] if method == "POST" else [])]

        @wraps(view)
        def run(request: HttpRequest, **arguments: Any) -> Any:
            with nullcontext() if method == "GET" else transaction.atomic():
                answer = view(self.first_argument(request, arguments), **arguments)
            if isinstance(answer, Page):
                answer.link(request)
            return answer

        run.__signature__ = own.replace(  # type: ignore[attr-defined]
            parameters=[Parameter("request", Parameter.POSITIONAL_OR_KEYWORD), *rest]
        )
        summary, _, description = cleandoc(view.__doc__ or "").partition("\n\n")
        run.__doc__, name, is_read = description, name or view.__name__, method == "GET"
        self.router.add_api_operation(
            self.prefix + path,
            [method],
            run,
            auth=auth,
            response=own.return_annotation,
            operation_id=name,
            url_name=name.replace("_", "-"),
            summary=summary.removesuffix("."),
            openapi_extra={
                "x-who": who,
                "responses": documented(*statuses, *([422] if rest else [])),
                # An empty requirement says that the token is optional.
                "security": [{}] if is_read else [],
            },
        )
        return view


class Within(Operations):
    """Those of one league or campaign. Each function takes a caller who may read it first."""

    who = "readers"
    statuses = (401, 404)
    parameters = (Parameter("slug", Parameter.KEYWORD_ONLY, annotation=str),)

    def __init__(self, noun: str, *, tag: str, game: str = "") -> None:
        super().__init__(tag)
        self.noun, self.game, self.prefix = noun, game, f"/{noun}s/{{slug:slug}}"

    def write(self, path: str, *, who: str, about: Callable[..., object]) -> Callable[[F], F]:
        """The function takes the body as `report`.

        Before that is parsed, `about` takes the caller and the rest of the address, and enforces `who`.
        """

        def admit(request: HttpRequest, user: User) -> None:
            rest = dict(request.resolver_match.kwargs if request.resolver_match else {})
            about(Caller(user, self._among(readable_by(user, self.noun), rest.pop("slug"))), **rest)
            require_small_body(request)

        # The API has no CSRF check, so a session's cookie must never be enough to write.
        statuses, auth = (*self.statuses, 400, 403, 409, 413), [PersonalToken(admit)]
        return lambda view: self._add(view, "POST", path, "", who, statuses, auth)

    def first_argument(self, request: HttpRequest, arguments: dict[str, Any]) -> Caller:
        user = asker(request)
        rows = readable_by(user, self.noun)
        if request.method == "POST":
            # The lock that its action will take, taken early, so that no check made before that can go stale.
            rows = rows.select_for_update()
        caller = Caller(user, self._among(rows, arguments.pop("slug")))
        key = arguments.pop(REQUEST_KEY.name, "")
        return keyed(caller, request, key, arguments["report"]) if key else caller

    def _among(self, rows: QuerySet[Competition], slug: str) -> Competition:
        competition = one(rows, self.noun, slug=slug)
        if self.game not in ("", competition.game):
            raise not_found(
                f"That is for {GAMES[self.game].name}, and {competition} plays {competition.plays.name}."
            )
        return competition


def one(rows: QuerySet[M], what: str, **lookup: Any) -> M:
    if (row := rows.filter(**lookup).first()) is None:
        raise not_found(f"There is no such {what}.")
    return row

"""What views share in answering a request: with a page or a message."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import Manager, Model
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from league.core.journal.write import Caller
from league.core.models import Action
from league.core.web.params import NextForm
from rules.refusal import Refusal

Row = TypeVar("Row", bound=Model)


def posted(request: HttpRequest) -> Any:
    """A form's data: None unless it was sent."""
    return request.POST if request.method == "POST" else None


def unless_removed(request: HttpRequest, rows: Manager[Row], id: int) -> Row | None:
    """A form can outlive its row, so only a link to one that is gone is an error."""
    row = rows.filter(pk=id).first()
    if row is None and request.method != "POST":
        raise Http404
    return row


def _is_for_writers(request: HttpRequest) -> bool:
    return getattr(request.resolver_match and request.resolver_match.func, "who", "") != "readers"


def page(
    request: HttpRequest, template: str | list[str], caller: Caller | None = None, **context: Any
) -> HttpResponse:
    form = context.get("form")
    if caller:
        context |= {"caller": caller, "competition": caller.competition}
        context["is_frozen_form"] = caller.competition.has_ended and _is_for_writers(request)
    status = 422 if form is not None and form.errors else 200
    if (filled := context.get("filled")) and not filled.is_fresh:
        status = 409
    response = render(request, template, context, status=status)
    patch_cache_control(response, private=True, no_cache=True)
    return response


@contextmanager
def refusals(shown_in: BaseForm | HttpRequest) -> Iterator[None]:
    """Shows a refusal on the form, which keeps what was typed, or else on the next page."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(shown_in, BaseForm):
            shown_in.add_error(None, str(refusal))
        else:
            messages.error(shown_in, str(refusal))


def announce(request: HttpRequest, done: list[Action]) -> None:
    if done:
        messages.success(request, ([each for each in done if not each.is_minor] or done)[-1].summary)


def back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """To the page that the button was on."""
    url = NextForm(request.POST).get("next", "")
    return HttpResponseRedirect(
        url if url_has_allowed_host_and_scheme(url, None) and url[0] == "/" else otherwise
    )


def whole_page_load(request: HttpRequest) -> HttpResponse | None:
    """For a page with styles and a script of its own in its head, which htmx would leave out."""
    return HttpResponseClientRedirect(request.get_full_path()) if HtmxDetails(request).boosted else None

from operator import attrgetter

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.core.game.interface import game_of
from league.core.game.news import Piece
from league.core.journal.write import Caller
from league.core.models import Webhook
from league.core.web.access import for_organisers, for_readers
from league.core.web.params import NumberField, ParamsForm
from league.core.web.responses import announce, back, page, posted, refusals, unless_removed
from league.core.web.stale import filled_from
from league.core.web.stale_parts import Part
from league.core.writing import news as actions
from league.core.writing.forms import ArticleForm, PinForm

ON_A_PAGE = 10


@for_readers
def news(request: HttpRequest, caller: Caller) -> HttpResponse:
    competition = caller.competition
    number = ParamsForm(request.GET, page=NumberField(most=10_000)).get("page") or 1
    end = number * ON_A_PAGE
    articles = list(competition.articles.all()[: end + 1])
    pieces = [Piece(each.place, "core/writing/article_card.html", each) for each in articles]
    pinned = sum(each.is_pinned for each in articles)
    others = [*pieces[pinned:], *game_of(competition).news.pieces(competition, most=end + 1)]
    pieces[pinned:] = sorted(others, key=attrgetter("place"), reverse=True)
    return page(
        request,
        "core/writing/news.html",
        caller,
        pieces=pieces[end - ON_A_PAGE : end],
        newer=number - 1,
        older=number + 1 if pieces[end:] else 0,
    )


@for_readers
def article(request: HttpRequest, caller: Caller, article: int) -> HttpResponse:
    if (row := unless_removed(request, caller.competition.articles, article)) is None:
        raise Http404
    return page(request, "core/writing/article.html", caller, article=row)


@for_organisers
def write(request: HttpRequest, caller: Caller, article: int | None = None) -> HttpResponse:
    """News that was removed while someone was changing it can be posted afresh."""
    row = None if article is None else unless_removed(request, caller.competition.articles, article)
    form = ArticleForm(posted(request), article=row)
    filled = filled_from(request, caller, *([form] if row else []))
    if filled.is_fresh and form.is_valid():
        with refusals(form):
            if row:
                announce(request, actions.change_news(caller, article=row, **form.cleaned_data))
            else:
                announce(request, actions.post_news(caller, **form.cleaned_data))
            return redirect(row or caller.competition.url("news"))
    return page(
        request,
        "core/writing/article_form.html",
        caller,
        form=form,
        filled=filled,
        article=row,
        has_discord=Webhook.objects.filter(competition=caller.competition).exists(),
    )


@for_organisers
@require_POST
def pin(request: HttpRequest, caller: Caller, article: int) -> HttpResponse:
    if row := unless_removed(request, caller.competition.articles, article):
        with refusals(request):
            is_pinned = bool(PinForm(request.POST).get("is_pinned"))
            announce(request, actions.pin_news(caller, article=row, is_pinned=is_pinned))
    return back(request, caller.competition.url("news"))


@for_organisers
def remove(request: HttpRequest, caller: Caller, article: int) -> HttpResponse:
    if row := unless_removed(request, caller.competition.articles, article):
        filled = filled_from(request, caller, Part("Headline", row.title), Part("The news", row.text))
        if request.method != "POST" or not (filled.was_compared and filled.is_fresh):
            return page(request, "core/writing/article_removal.html", caller, article=row, filled=filled)
        with refusals(request):
            announce(request, actions.remove_news(caller, article=row))
    return redirect(caller.competition.url("news"))

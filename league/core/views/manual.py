from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from league.core.web.access import for_anyone
from league.core.web.params import ParamsForm
from league.core.web.responses import page
from league.core.writing import manual
from league.core.writing.manual_search import search


@for_anyone
def index(request: HttpRequest) -> HttpResponse:
    question = ParamsForm(request.GET, q=forms.CharField(max_length=200)).get("q", "")
    return page(request, "core/manual/index.html", roles=manual.by_role(), q=question, found=search(question))


@for_anyone
def read(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual.titles():
        raise Http404
    return page(request, "core/manual/page.html", doc=manual.page_of(name))


@for_anyone
@cache_control(max_age=3600)
def picture(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual.pictures():
        raise Http404
    return HttpResponse(manual.pictures()[name].read_bytes(), content_type="image/png")

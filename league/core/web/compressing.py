"""Compresses pages. Static files are compressed once, when they are collected."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressPages(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not response.get("Content-Type", "").startswith("text/html") or _may_test_a_guess(request):
            return response
        return super().process_response(request, response)


def _may_test_a_guess(request: HttpRequest) -> bool:
    """A page that repeats its query compresses better when the query matches a secret on it (BREACH).

    Another site can choose the query, but cannot send htmx's header. Plain HTTP hides nothing anyway.
    """
    return request.is_secure() and bool(request.GET) and "HX-Request" not in request.headers

"""Keeps a request's calls in one block of Python's stack.

Python keeps frames in blocks of 16 KB, and frees one as soon as its first call returns. So a loop that
happens to call across the edge maps and unmaps memory each time, which has tripled a page's time.
See https://github.com/python/cpython/issues/142183.
"""

from django.http import HttpRequest, HttpResponse

from league.core.middleware import Respond

# A frame of this many slots needs a block of 256 KB, and leaves half of it for the calls under it.
SLOTS = 2**14


def room_to_call(get_response: Respond) -> Respond:
    def respond(request: HttpRequest) -> HttpResponse:
        return get_response(request)

    respond.__code__ = respond.__code__.replace(co_stacksize=SLOTS)
    return respond

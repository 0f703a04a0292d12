"""Downloading a competition's archive, and loading one."""

import gzip

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header

from league.core.archive.file import BIGGER, UPLOAD_LIMIT
from league.core.archive.forms import LoadForm
from league.core.archive.loading import load_archive
from league.core.archive.packing import archive_of
from league.core.journal.write import Caller
from league.core.sizes import MB
from league.core.web.access import for_organisers, for_signed_in, request_key, user_of
from league.core.web.responses import page, posted, refusals
from rules.refusal import Refusal


@for_organisers
def archive(request: HttpRequest, caller: Caller) -> HttpResponse:
    data, kind = archive_of(caller), "application/json"
    name = f"{caller.competition.slug}-{timezone.localdate()}.json"
    # So that it can be uploaded as it is.
    if len(data) > UPLOAD_LIMIT:
        data, kind, name = gzip.compress(data, compresslevel=6), "application/gzip", f"{name}.gz"
    response = HttpResponse(
        data, content_type=kind, headers={"Content-Disposition": content_disposition_header(True, name)}
    )
    add_never_cache_headers(response)
    return response


@for_signed_in
def load(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if not user or not user.can_create_leagues:
        raise PermissionDenied("The site admin decides who may start leagues and campaigns. Ask them.")
    form = LoadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals(form):
            if (file := form.cleaned_data["file"]).size > UPLOAD_LIMIT:
                raise Refusal(
                    f"An upload can be {UPLOAD_LIMIT // MB} MB at most. Zip it, and try again. {BIGGER}"
                )
            competition = load_archive(user, file.read(), request_key=request_key(request))
            called = competition.words
            messages.success(
                request,
                f"Loaded {competition}. Give each {called.coach} the claim link for their {called.entrant}.",
            )
            return redirect(competition.url("organise"))
    return page(request, "core/load_archive.html", form=form)

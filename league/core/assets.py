"""The files that every page loads, and that the service worker keeps."""

from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from league.core.paths import path_to

ICON = "core/icon.svg"
STYLES = [f"core/{name}.css" for name in ("page", "forms", "season", "table", "scoresheet", "paper")]
SCRIPTS = [
    "django_htmx/htmx-2.min.js",
    *(f"core/{name}.js" for name in ("page", "unsent", "scoresheet", "drafts")),
]


@cache
def assets() -> SafeString:
    return format_html(
        '<link rel="icon" href="{}">\n<link rel="apple-touch-icon" href="{}">\n'
        '<link rel="manifest" href="{}">\n{}\n{}',
        static(ICON),
        static("core/icon-192.png"),
        path_to("manifest"),
        format_html_join("\n", '<link rel="stylesheet" href="{}">', ([static(each)] for each in STYLES)),
        format_html_join("\n", '<script src="{}" defer></script>', ([static(each)] for each in SCRIPTS)),
    )

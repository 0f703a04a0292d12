"""The files that every page loads, and that the service worker keeps."""

ICON = "core/icon.svg"
STYLES = [
    f"core/{name}.css"
    for name in (
        "page",
        "frame",
        "forms",
        "season",
        "table",
        "scoresheet",
        "paper",
        "team-types",
        "day",
        "door",
        "map",
        "show",
        "prose",
        "pictures",
    )
]
SCRIPTS = [
    "django_htmx/htmx-2.min.js",
    *(f"core/{name}.js" for name in ("page", "unsent", "scoresheet", "drafts", "scores", "clock")),
]
# Only their own pages load these, but those must open with no signal too.
OF_ONE_PAGE = [f"core/{name}.{kind}" for name in ("reference", "battle-report") for kind in ("css", "js")]
OF_ONE_PAGE += ["core/shirts.css"]

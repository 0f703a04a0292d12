"""The files that every page loads, and that the service worker keeps."""

ICON = "core/icon.svg"
# On plain HTTP a browser asks for six files at a time, and paints nothing until it has every stylesheet.
# With a page's own, these five take one round trip. A seventh would take another.
STYLES = [f"core/{name}.css" for name in ("page", "frame", "forms", "play", "show")]
SCRIPTS = [
    "django_htmx/htmx-2.min.js",
    *(f"core/{name}.js" for name in ("page", "unsent", "scoresheet", "drafts", "clock")),
]
# Only their own pages load these, but those must open with no signal too.
OF_ONE_PAGE = [f"core/{name}.{kind}" for name in ("reference", "battle-report") for kind in ("css", "js")]
OF_ONE_PAGE += ["core/shirts.css"]

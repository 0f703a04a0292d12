"""What a page includes to show photographs, and to look good when its link is shared."""

from django import template
from django.db.models import Q
from django.utils.http import urlencode
from django.utils.text import capfirst

from league.core.journal.write import Caller
from league.core.models import Competition, Entrant
from league.core.models.writing import Article
from league.core.pictures.actions import MatchOrBattle, may_photograph
from league.core.system.address import site_url

register = template.Library()


@register.inclusion_tag("core/pictures/gallery.html", takes_context=True)
def photographs(
    context: template.Context, about: Entrant | MatchOrBattle, player: object = ""
) -> dict[str, object]:
    """Those of a match, of a team and its players, or of the one player who has that key."""
    caller: Caller = context["caller"]
    competition = caller.competition
    if not competition.answers_on("photographs"):
        return {}
    if isinstance(about, Entrant):
        which = Q(entrant=about.pk, subject=player) if player else Q(entrant=about.pk, is_crest=False)
        url = caller.may_act_for(about) and competition.url("entrant-photographs", about.slug)
    else:
        which = Q(subject=about.uuid)
        url = bool(about.away) and may_photograph(caller, about) and about.url("photographs")
    shown = competition.pictures.filter(which) if competition.has_photographs else ()
    return {
        "photographs": sorted(shown, key=lambda each: bool(each.subject)),
        "url": f"{url}?{urlencode({'of': str(player)})}" if url and player else url,
    }


@register.inclusion_tag("core/pictures/open_graph.html", takes_context=True)
def open_graph(
    context: template.Context,
    about: Competition | Entrant | MatchOrBattle,
    title: str = "",
    description: str = "",
) -> dict[str, object]:
    """The picture's address changes with every action, since a chat keeps what it has fetched."""
    competition: Competition = about if isinstance(about, Competition) else context["competition"]
    if not competition.is_public:
        return {}
    game, called = competition.plays, competition.words
    if isinstance(about, Competition):
        route, usual = (
            "poster",
            f"{game.name} {called.competition}: who is playing, the table and every result.",
        )
    elif isinstance(about, Entrant):
        route = "entrant-poster"
        usual = f"{f'“{about.motto}” ' * bool(about.motto)}{capfirst(called.an_entrant)} in {competition}."
    else:
        route, usual = "match-poster", f"{game.name}, in {competition}."
    site, has_poster = site_url(context["request"]), competition.answers_on(route)
    return {
        "title": title or str(about),
        "description": description or usual,
        "url": site + context["request"].path,
        "poster": has_poster and f"{site}{about.url(route)}?v={competition.version}",
    }


@register.inclusion_tag("core/pictures/share.html", takes_context=True)
def share(
    context: template.Context, about: Competition | Entrant | MatchOrBattle | Article
) -> dict[str, object]:
    url = site_url(context["request"]) + about.get_absolute_url()
    return {"url": url, "title": str(about), "competition": context["competition"]}

"""What everyone at an auction may see. It is drawn with no request, and kept until the league changes.

So it holds no rows and nothing private: no sealed bid is read here.
"""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, prefetch_related_objects
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from league.core.models import Competition
from league.dreadball.actions.bids import last_saved_by_another
from league.dreadball.actions.free_agents import why_full
from league.dreadball.models import Lot, Player
from league.dreadball.queries.market import MVP_DETAILS, Market, coming_lots
from league.season.models import Round, Team
from rules.dreadball.auction import Means, least_bid
from rules.dreadball.team import ON_ROSTER

NOTHING = Means(0, 0)


@dataclass(frozen=True)
class Shown:
    """A lot, with its teams at hand. `bids` are highest first."""

    lot: Lot
    bids: list[tuple[Team, int]]
    buyer: Team | None
    first_bidder: Team | None


@dataclass(frozen=True)
class Focus:
    """The lot that the page is about."""

    pk: int
    name: str
    is_open: bool
    is_sold: bool
    was_revealed: bool
    top_bid: int | None

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Seat:
    """A team that has a purse in this round, and how it stands with the lot that the page is about."""

    pk: int
    slug: str
    name: str
    coach_id: int | None
    match_id: int
    match: str
    hired: list[tuple[str, int]]
    has_free_agents_waiting: bool
    why_out: str
    kept: str = ""
    means: Means = NOTHING
    least: int = 0
    is_leading: bool = False
    is_outbid: bool = False
    will_play: bool = True
    why_full: str = ""

    def __str__(self) -> str:
        return self.name


@dataclass
class Room:
    # By coach, the slug and name of each of their teams, even of one with a bye.
    teams: dict[int, list[tuple[str, str]]]
    number: int = 0
    is_running: bool = False
    # The first lot that is open.
    current: Focus | None = None
    lot: Focus | None = None
    # Whether the address names that lot. If not, the page moves on as lots close.
    is_chosen: bool = False
    seats: list[Seat] = field(default_factory=list)
    has_missed_deadline: bool = False
    settling: str = ""
    # The teams whose sealed bids were last saved by someone other than their coach, as the history tells.
    meddled_with: frozenset[int] = frozenset()
    # Whether the next round's lots are listed, and whether there are any.
    looks_ahead: bool = False
    has_coming: bool = False
    # By the name of its template.
    html: dict[str, str] = field(default_factory=dict)

    @property
    def still_in(self) -> list[Seat]:
        return still_in(self.seats)


def still_in(seats: list[Seat]) -> list[Seat]:
    """The richest first."""
    return sorted((each for each in seats if not each.why_out), key=lambda each: -each.means.total)


def published_round(league: Competition, number: int) -> Round:
    return get_object_or_404(league.rounds.exclude(published_place=None), number=number)


def lots_shown(market: Market) -> list[Shown]:
    teams = {id: purse.team for id, purse in market.purses.items()}
    return [
        Shown(
            lot,
            [(teams[bid.team], bid.amount) for bid in reversed(market.bids(lot))] if lot.is_open else [],
            teams.get(lot.buyer_id or 0),
            teams.get(lot.first_bidder_id or 0),
        )
        for lot in market.lots
    ]


def draw_room(league: Competition, number: int | None, chosen: int | None, bid_as: str = "") -> Room:
    """With no number it is the latest round's, and with no lot chosen it is about the first that is open.

    `bid_as` is the slug that a coach of several teams needs in the links to other lots.
    """
    market = Market.latest(league) if number is None else Market(league, published_round(league, number))
    room = Room(_teams_by_coach(league))
    room.is_running = market is not None and market.round.status == Round.Status.PUBLISHED
    is_latest = market is None or room.is_running or (number is None and not league.has_ended)
    room.looks_ahead = league.is_listed and is_latest and not (market and market.open_lots)
    if market:
        path = league.url("auction-now") if number is None else league.url("auction", number)
        _fill(room, market, chosen, path=path, bid_as=bid_as)
    if room.looks_ahead and league.settings["auctions"]:
        coming = coming_lots(league, round_number=room.number + 1)
        room.has_coming = bool(coming)
        _draw(room, "coming", competition=league, coming=coming)
    return room


def _teams_by_coach(league: Competition) -> dict[int, list[tuple[str, str]]]:
    teams: dict[int, list[tuple[str, str]]] = {}
    coached = league.entrants.filter(is_disbanded=False).exclude(coach=None)
    for coach, slug, name in coached.values_list("coach", "slug", "name"):
        teams.setdefault(coach, []).append((slug, name))
    return teams


def _fill(room: Room, market: Market, chosen: int | None, **links: str) -> None:
    lots = lots_shown(market)
    current = next((each for each in lots if each.lot.is_open), None)
    focus = next((each for each in lots if each.lot.pk == chosen), current)
    auction = lots[0].lot.auction if lots else None
    if focus:
        prefetch_related_objects([focus.lot.mvp], *MVP_DETAILS)
    room.number, room.seats = market.round.number, seats_in(market, focus)
    room.current, room.lot = (_focus_on(each) if each else None for each in (current, focus))
    room.is_chosen = bool(focus and focus.lot.pk == chosen)
    room.has_missed_deadline = bool(auction and auction.missed_deadline)
    room.settling = market.tell_settling()
    shown = {"competition": market.league, "focus": focus, "purses": room.still_in}
    _draw(room, "lots", lots=lots, **shown, **links)
    if focus:
        _draw(room, "lot", lot=focus.lot, **shown)
    if current:
        room.meddled_with = last_saved_by_another(market.league)
        _draw(room, "notices", auction=auction, has_bidders=market.has_bidders, **shown)


def _draw(room: Room, part: str, **context: Any) -> None:
    room.html[part] = render_to_string(f"dreadball/auction/room/{part}.html", context | {"room": room})


def _focus_on(shown: Shown) -> Focus:
    lot, top_bid = shown.lot, shown.bids[0][1] if shown.bids else None
    return Focus(lot.pk, str(lot), lot.is_open, bool(shown.buyer), lot.was_revealed, top_bid)


def seats_in(market: Market, focus: Shown | None) -> list[Seat]:
    lot, bids = (focus.lot, focus.bids) if focus else (None, [])
    bidders, standing = {team.pk for team, _ in bids}, market.bids(lot) if lot else []
    types = {purse.team.roster.team_type_id for purse in market.purses.values()}
    plays = {each: lot.mvp.plays_for(each) for each in types} if lot else {}
    players = _players(market) if lot and lot.is_open and market.settings.mvps_count_in_line_up else None

    def seat(team: Team) -> Seat:
        id, match = team.pk, market.purses[team.pk].match
        sides = (market.purses[each].team for each in (match.home_id, match.away_id) if each in market.purses)
        hired = [(str(each), each.price) for each in market.lots if each.buyer_id == id]
        who = (id, team.slug, team.name, team.coach_id, match.pk, " and ".join(map(str, sides)), hired)
        if why_out := market.why_out(team):
            return Seat(*who, False, why_out, kept=market.tell_kept(team))
        is_leading = bool(bids) and bids[0][0].pk == id
        return Seat(
            *who,
            market.has_free_agents_waiting(team),
            "",
            means=market.means(id, lot),
            least=least_bid(id, opening=lot.opening, bids=standing, first_bidder=lot.first_bidder_id)
            if lot
            else 0,
            is_leading=is_leading,
            is_outbid=id in bidders and not is_leading,
            will_play=plays.get(team.roster.team_type_id, True),
            why_full="" if players is None else why_full(market, team, players=players.get(id, 0)),
        )

    return [seat(purse.team) for purse in market.purses.values()]


def _players(market: Market) -> dict[int, int]:
    """By team, how many are on its roster."""
    rows = Player.objects.filter(roster__team__competition=market.league, status__in=ON_ROSTER)
    return dict(rows.order_by().values_list("roster").annotate(Count("id")))

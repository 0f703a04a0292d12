from typing import Any

from django.contrib import admin

from league.core.admin.competitions import EntrantAdmin
from league.core.admin.reading import Links, ReadOnlyAdmin, history_of
from league.core.admin.records import PLAYED
from league.season.models import (
    Award,
    ClosingRanking,
    Division,
    Match,
    PlayOffs,
    Round,
    Ruling,
    Team,
    WriteUp,
)

PLAYED.append(Match)


def _playing(match: Match) -> Links:
    """A bye has no page of its own."""
    if match.away_id or not match.round:
        return {"Open the match": match.get_absolute_url()}
    return {"Open the round": match.round.get_absolute_url()}


class OfAMatchAdmin(ReadOnlyAdmin[Any]):
    """For what a game keeps of each match."""

    belongs_to = "match__competition"
    list_filter = ["match__competition"]
    list_select_related = ["match__competition", "match__round__competition", "match__home", "match__away"]
    search_fields = ["match__home__name", "match__away__name"]

    def links(self, row: Any) -> Links:
        return _playing(row.match)


@admin.register(Team)
class TeamAdmin(EntrantAdmin):
    list_display = ["name", "competition", "coach_name", "type_name", "ranking", "due"]
    list_filter = ["competition", "type_name", "is_disbanded"]
    pages = EntrantAdmin.pages | {"Points and attendance": "standing"}


@admin.register(Division)
class DivisionAdmin(ReadOnlyAdmin[Division]):
    list_display = ["name", "competition", "level"]
    list_filter = ["competition"]
    search_fields = ["name", "competition__name"]

    def links(self, row: Division) -> Links:
        return {"Change the divisions": row.competition.url("divisions")}


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin[Round]):
    list_display = ["__str__", "competition", "status"]
    list_filter = ["competition", "status"]
    search_fields = ["competition__name"]

    def links(self, row: Round) -> Links:
        clock = {"Its clock": row.url("clock")} if row.is_being_played else {}
        return {"Open the round": row.get_absolute_url()} | clock


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin[Match]):
    list_display = ["__str__", "competition", "round", "has_result", "home_score", "away_score"]
    list_filter = ["competition", "has_result"]
    list_select_related = ["competition", "round__competition", "home", "away"]
    search_fields = ["home__name", "away__name"]

    def links(self, row: Match) -> Links:
        return _playing(row)


@admin.register(ClosingRanking)
class ClosingRankingAdmin(ReadOnlyAdmin[ClosingRanking]):
    belongs_to = "team__competition"
    list_display = ["team", "round", "ranking"]
    list_filter = ["round__competition"]
    search_fields = ["team__name"]

    def links(self, row: ClosingRanking) -> Links:
        return history_of(row.team)


@admin.register(Ruling)
class RulingAdmin(ReadOnlyAdmin[Ruling]):
    list_display = ["team", "points", "reason"]
    list_filter = ["competition"]
    search_fields = ["team__name", "reason"]

    def links(self, row: Ruling) -> Links:
        return {} if row.team.is_disbanded else {"Points and attendance": row.team.url("standing")}


@admin.register(Award)
class AwardAdmin(ReadOnlyAdmin[Award]):
    list_display = ["title", "team", "player", "competition"]
    list_filter = ["competition"]
    search_fields = ["title", "team__name", "player"]

    def links(self, row: Award) -> Links:
        return {"Open the awards": row.competition.url("awards")}


@admin.register(PlayOffs)
class PlayOffsAdmin(ReadOnlyAdmin[PlayOffs]):
    list_display = ["competition", "third_place"]
    search_fields = ["competition__name"]

    def links(self, row: PlayOffs) -> Links:
        return {"Open the play-offs": row.competition.url("play-offs")}


@admin.register(WriteUp)
class WriteUpAdmin(ReadOnlyAdmin[WriteUp]):
    list_display = ["title", "team", "competition"]
    list_filter = ["competition"]
    search_fields = ["title", "text"]

    def links(self, row: WriteUp) -> Links:
        return {"Remove it": row.competition.url("remove-write-up", row.pk)}

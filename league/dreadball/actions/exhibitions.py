"""A one-off match. With a budget it is the rulebook's exhibition, and has a round for its auction."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from league.core.game.parts import Events
from league.core.journal.action import action
from league.core.journal.write import Caller, Write
from league.core.models import Competition, Entrant, User
from league.core.one_offs import starting
from league.core.one_offs.part import Contest
from league.dreadball.actions import planting, struck_bids
from league.dreadball.actions.roster import found_team, rename_players
from league.dreadball.actions.seeds import plant_book
from league.dreadball.journal.book import BOOKS
from league.dreadball.models import Exhibition
from league.dreadball.queries import seeds
from league.dreadball.queries.content import settings_of, tables_of
from league.dreadball.queries.exhibitions import sides_of
from league.dreadball.queries.team_state import read_team
from league.season.actions import one_offs, rounds
from league.season.actions.steps import require_step_taker
from league.season.models import Team
from rules.dreadball import advancement
from rules.dreadball.entries import Shirt
from rules.refusal import Refusal

ROUTES = one_offs.ROUTES | {
    *("exhibition", "player", "rename-players", "post-match", "undo"),
    *("auction-now", "auction", "auction-screen", "settle-auction", "maximums"),
    *("bid", "strike-out-bid", "call-lot", "reopen-lot"),
}


def _has_a_budget(competition: Competition) -> bool:
    return bool(competition.settings["starting_cash"])


class OneOffSetUp(Events):
    def started(self, competition: Competition) -> None:
        """With no budget, it needs no game data but its two team types, which come with its teams."""
        last = competition.previous
        extra_players = bool(last and last.exhibition.extra_players)
        Exhibition.objects.create(competition=competition, extra_players=extra_players)
        if _has_a_budget(competition):
            plant_book(competition)

    def coach_left(self, write: Write, entrant: Entrant) -> None:
        struck_bids.drop_with_coach(write, entrant)


class DreadBallOneOffs(one_offs.OneOffMatches):
    note = "Each is its type’s starter team. Types after Season 1 come from community data."
    defaults = ("Humans", "Orx and Goblins")
    # A budget buys MVPs, advancement rolls and perhaps players, and nothing else.
    settings = {
        **dict.fromkeys(
            ["starting_cash", "cards_per_match", "dice_per_match", "xp_strike", "xp_injury"], "0"
        ),
        **dict.fromkeys(["may_release", "friendlies", "auctions"], "false"),
    }

    def kinds(self) -> Mapping[str, Sequence[str]]:
        """A league has the doubtful ones approved first, but two friends have the book between them."""
        kinds: dict[str, list[str]] = {}
        for name, each in sorted(seeds.team_types().items(), key=lambda each: not each[1].is_ready):
            if each.team_type.positions:
                heading = each.season if each.is_ready else "Check their stats in your book"
                kinds.setdefault(heading, []).append(name)
        return kinds

    def kind_of(self, details: Mapping[str, str]) -> str:
        seed = seeds.team_types().get(details.get("type", ""))
        return seed.team_type.name if seed and seed.team_type.positions else self.defaults[0]

    def found(self, write: Write, *, kind: str, name: str, colour: str, is_mine: bool) -> None:
        league, seed = write.competition, seeds.team_types()[kind]
        team_type = league.team_types.filter(name=kind, is_placeholder=False).first()
        if team_type is None:
            (team_type,) = planting.team_types(league, [(seed.pack, seed.team_type)], as_printed=True)
        found_team(write, name=name, colour=colour, team_type=team_type, is_mine=is_mine)

    def kind_like(self, entrant: Entrant) -> str:
        return Team.objects.get(pk=entrant.pk).type_name

    def follow(self, write: Write, entrant: Entrant, like: Entrant) -> None:
        """The starters keep their names and numbers. A budget is spent afresh."""
        team, old = (Team.objects.get(pk=each.pk) for each in (entrant, like))
        were, shirts = list(read_team(old).roster), []
        for player in read_team(team).roster:
            was = next(each for each in were if each.position == player.position)
            were.remove(was)
            shirts.append(Shirt(player=player.id, name=was.name, number=was.number))
        rename_players(write, team=team, shirts=shirts)

    def begin(self, write: Write, home: Entrant, away: Entrant) -> None:
        if not _has_a_budget(write.competition):
            super().begin(write, home, away)
            return
        rounds.open_round(write, number=1)
        round = write.competition.rounds.get()
        # Left to the draft, who is at home would go by lot.
        write.competition.matches.create(round=round, round_number=1, home_id=home.pk, away_id=away.pk)
        rounds.publish_round(write, round=round)

    def details(self, caller: Caller, contest: Contest) -> dict[str, Any]:
        return sides_of(caller, contest)


@transaction.atomic
def start_exhibition(
    user: User,
    *,
    budget: int,
    sides: Sequence[starting.Side],
    extra_players: bool,
    request_key: str = "",
    phone: str = "",
) -> Competition:
    """Whoever starts it runs the auction."""
    settings = {"starting_cash": str(budget), "auctions": "true" if budget else "false"}
    competition = starting.start(
        user, game="dreadball", sides=sides, settings=settings, request_key=request_key, phone=phone
    )
    Exhibition.objects.filter(competition=competition).update(extra_players=extra_players)
    return competition


@action("buy_rank")
def buy_rank(write: Write, *, team: Team, player: UUID) -> None:
    require_step_taker(write, team)
    if write.competition.is_listed:
        raise Refusal("In a league, ranks are earned with XP.")
    now, league = read_team(team), write.competition
    BOOKS.enter(
        write,
        team,
        now,
        advancement.buy_rank(now, player=player, tables=tables_of(league), settings=settings_of(league)),
    )

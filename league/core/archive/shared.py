"""What an archive holds of any competition."""

import re
from typing import Any
from uuid import UUID

from django.db.models import Count, Max
from pydantic import PositiveInt

from league.core import models
from league.core.archive.columns import (
    NAME,
    NOTE,
    Column,
    HouseRules,
    Move,
    NameOf,
    Plain,
    Row,
    Text,
    Typed,
    checked,
)
from league.core.archive.parts import Part, require
from league.core.archive.pictures import PictureData, the_pictures
from league.core.archive.snapshots import Snapshots
from league.core.competitions.creating import SLUG, time_zones
from league.core.competitions.entrants import MOST_ENTRANTS
from league.core.corrections.past_steps import is_a_step
from league.core.corrections.previews import Changes, KnockOn
from league.core.game.interface import Game, game_of
from league.core.journal.write import Caller
from league.core.text import clean_note
from league.core.web.pages import pages_of


class Naming(Plain):
    """An action's `person` is the number, or was once the username, of an account that has no name."""

    def pack(self, value: Any, row: Row, move: Move) -> Any:
        if row["person"] not in move.usernames:
            return value
        done = models.Action(**{name: row[name] for name in ("summary", "person", "person_at")})
        done.rename_person(move.usernames[done.person])
        return getattr(done, self.field.name)


class EntryData(Column):
    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        books = game_of(move.competition).books
        if books is None or (kind := books.kinds.get((row["kind"], row["version"]))) is None:
            raise ValueError(
                "this site knows no such kind of entry, and a newer Touchline may have written it"
            )
        return checked(value, kind, move)


class RollSubject(Plain):
    """Some are a player's UUID."""

    def unpack(self, value: Any, row: Row, move: Move) -> Any:
        text = super().unpack(value, row, move)
        return str(move.uuid(UUID(text))) if re.fullmatch(r"[0-9a-f-]{36}", text) else text


def keep_rolls(part: Part, faces: Column) -> None:
    subject = RollSubject(models.AppRoll._meta.get_field("subject"))
    part.keep(models.AppRoll, "entrant match purpose table", subject=subject, faces=faces)


part = Part(Game)
part.leave_out(models.Site, models.User, models.Membership, models.Link, models.Token, models.Spell)
part.leave_out(models.Mailbox, models.Notice, models.KeptTeam)
part.leave_out(models.Webhook, models.Post, models.Announcement)
part.keep(
    models.Competition,
    """game is_public is_event is_demo opponents_may_act version champion season created_at
    qualifying going_up going_down crest has_photographs""",
    slug=Text(SLUG.fullmatch),
    name=NAME,
    time_zone=Text(lambda name: name in time_zones()),
    settings=HouseRules(),
    # The seasons of an archive follow each other.
    left_out="previous is_listed",
)
part.keep(
    models.Entrant,
    "uuid slug opponent_may_act is_disbanded crest own_initials motto",
    story=Text(lambda story: not story or clean_note(story, "it")),
    name=NAME,
    colour=Text(lambda colour: colour in models.COLOURS),
    coach_label=NameOf("coach"),
    left_out="coach",
)
part.keep(
    models.Action,
    """on_behalf_of entrants verb at subject place is_step is_minor voids is_live correction person_at
    before_write_off""",
    summary=Naming(models.Action._meta.get_field("summary")),
    person=Naming(models.Action._meta.get_field("person")),
    actor_label=NameOf("actor"),
    left_out="actor request_key",
)
part.keep(
    models.Picture,
    "uuid is_crest entrant caption width height",
    subject=RollSubject(models.Picture._meta.get_field("subject")),
    data=PictureData(),
    left_out="added_by",
)
part.check(the_pictures)
part.keep(models.Entry, "entrant action kind version", data=EntryData())
part.keep(
    models.Correction,
    "subject title reason undoes",
    changes=Typed(Changes),
    knock_ons=Typed(list[KnockOn]),
    rows=Snapshots(),
)
part.keep(models.About, "where when contact joining text")
part.keep(models.Article, "is_pinned place posted_at edited_at", title=NAME, text=NOTE)
part.keep(models.Appeal, "action entrant reason")
part.keep(models.Scoresheet, "subject", left_out="recorder phone")
keep_rolls(part, Typed(list[PositiveInt] | list[tuple[PositiveInt, PositiveInt]]))


@part.check
def the_journal(competition: models.Competition) -> None:
    game, actions = game_of(competition), competition.actions
    latest = actions.aggregate(place=Max("place"))["place"]
    require(latest and latest <= competition.version < 10**9, "its history runs past its version")
    short = competition.corrections.annotate(count=Count("actions")).filter(count__lt=2)
    require(not short.exists(), "a correction has no history")
    for done in actions.filter(entries=None):
        require(not is_a_step(competition, done), "a step is in no book")
    for done in actions.filter(verb__in=game.corrections.reports, is_live=True):
        game.corrections.url(competition, done)
    if game.books:
        for entrant in competition.entrants.all():
            state = game.books.auditor.empty()
            for entry in game.books.read(entrant):
                game.books.auditor.apply(state, entry)
                game.books.auditor.tell(entry, state)


@part.check
def the_shared_pages(competition: models.Competition) -> None:
    game, entrants = game_of(competition), competition.entrants.filter(is_disbanded=False)
    require(len(entrants) <= MOST_ENTRANTS, f"it has over {MOST_ENTRANTS} {game.words.entrants}")
    require(not (competition.champion and competition.champion.is_disbanded), "its champion is disbanded")
    game.format.tasks(Caller(None, competition, is_site=True))
    list(game.format.desk(competition))
    game.format.organiser_links(competition)
    pages = pages_of(competition)
    pages.rules(competition)
    pages.reference(competition)
    for entrant in entrants:
        pages.printed(entrant)
        if game.odds:
            game.odds.figures(entrant)

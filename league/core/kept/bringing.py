"""Bringing a kept team into a competition, once the game's own action has created its entrant."""

from collections.abc import Callable

from django.db.models import Max, Q

from league.core.competitions.entrants import edit_entrant
from league.core.game.interface import game_of
from league.core.journal.action import action
from league.core.journal.write import Write
from league.core.models import Entrant, KeptTeam
from league.core.pictures.storing import give_crest
from rules import words
from rules.refusal import Refusal


@action("bring_kept_team")
def bring(write: Write, *, entrant: Entrant, kept_id: int) -> None:
    """What cannot come is no reason to refuse. The history says what it was, and why."""
    write.require_coach(entrant)
    competition, builder = write.competition, game_of(write.competition).builder
    kept = KeptTeam.objects.filter(pk=kept_id, user=write.user, game=competition.game).first()
    if kept is None or builder is None:
        raise Refusal(f"That is not one of your kept {competition.words.entrants}.")
    write.require_seen(Q(entrants=entrant))
    kept.entrants.add(entrant)
    came = []
    # Whoever signs up for an event is not asked for a colour.
    if competition.is_event:
        edit_entrant(
            write,
            entrant=entrant,
            name=entrant.name,
            colour=kept.colour,
            opponent_may_act=entrant.opponent_may_act,
            coach_label=entrant.coach_label,
        )
        came.append("their colour")
    if kept.crest:
        give_crest(entrant, bytes(kept.crest_data), added_by=write.user)
        came.append("their crest")
    brought = builder.bring(write, entrant, kept.details)
    along = f", with {words.listed(came)}" if (came := came + brought.came) else ""
    told = f"{entrant} joined as a kept {competition.words.entrant}{along}."
    write.record(" ".join([told, *brought.notes]), acting_for=entrant)


@action("bring_kept_team")
def found_and_bring(write: Write, *, found: Callable[[Write], object], kept_id: int) -> None:
    """`found` is the ordinary action. It makes no entrant for someone who joins an event's waiting list."""
    entrants = write.competition.entrants
    last = entrants.aggregate(last=Max("id", default=0))["last"]
    found(write)
    if entrant := entrants.filter(pk__gt=last).first():
        bring(write, entrant=entrant, kept_id=kept_id)

"""Adding and removing crests and photographs. `data` is always what `encoding.py` has made of an upload."""

from typing import Protocol
from uuid import UUID

from django.db.models import Q

from league.core.game.interface import game_of
from league.core.journal.action import action, even_after_the_end
from league.core.journal.write import Caller, Write
from league.core.models import Entrant, Picture
from league.core.models.pictures import CAPTION_LIMIT
from league.core.pictures.storing import discard, give_crest, keep_photograph, note_photographs
from league.core.text import clean_note
from rules import words
from rules.refusal import Refusal

MOST_OF_AN_ENTRANT, MOST_OF_A_PLAYER, MOST_OF_A_MATCH = 6, 2, 8


class MatchOrBattle(Protocol):
    @property
    def uuid(self) -> UUID: ...
    @property
    def home(self) -> Entrant: ...
    @property
    def away(self) -> Entrant | None: ...
    def url(self, route: str) -> str: ...
    def get_absolute_url(self) -> str: ...


def may_photograph(caller: Caller, played: MatchOrBattle) -> bool:
    return caller.is_organiser or caller.coaches(played.home) or caller.coaches(played.away)


def may_remove(caller: Caller, picture: Picture) -> bool:
    """A competition's own crest is its organisers', whoever added it."""
    is_own = caller.user is not None and picture.added_by_id == caller.user.pk and not picture.is_crest
    return is_own or caller.is_organiser or caller.coaches(picture.entrant)


@action("set_crest")
@even_after_the_end
def set_crest(write: Write, *, entrant: Entrant | None, data: bytes) -> None:
    """With no entrant, it is the competition's own."""
    if entrant:
        write.require_coach(entrant)
    else:
        write.require_organiser()
    owner = entrant or write.competition
    write.require_seen(Q(verb="set_crest", entrants=entrant))
    give_crest(owner, data, added_by=write.user)
    write.record(f"Gave {owner} a new crest.", acting_for=entrant)


@action("photograph_entrant")
@even_after_the_end
def photograph_entrant(
    write: Write, *, entrant: Entrant, data: bytes, caption: str, player: str = ""
) -> None:
    """`player` is a key that the game's `players_of` gives."""
    write.require_coach(entrant)
    players = game_of(write.competition).players_of(entrant)
    if player and player not in players:
        raise Refusal(f"That one is no longer with {entrant}.")
    of = f"{players[player]} of {entrant}" if player else str(entrant)
    most = MOST_OF_A_PLAYER if player else MOST_OF_AN_ENTRANT
    _add(write, Picture(entrant=entrant, subject=player, caption=caption), data, of=of, most=most)
    write.record(f"Added a photograph of {of}.", acting_for=entrant)


@action("photograph_match")
@even_after_the_end
def photograph_match(write: Write, *, played: MatchOrBattle, data: bytes, caption: str) -> None:
    write.require(may_photograph(write, played), "Only those who played it, or an organiser, can do that.")
    _add(
        write, Picture(subject=str(played.uuid), caption=caption), data, of=str(played), most=MOST_OF_A_MATCH
    )
    write.record(f"Added a photograph of {played}.", *filter(None, (played.home, played.away)))


@action("remove_picture")
@even_after_the_end
def remove_picture(write: Write, *, picture: Picture) -> None:
    """The history leaves out its caption, which may be why it had to go."""
    write.require(may_remove(write, picture), "Only whoever added it, or an organiser, can remove it.")
    what, whose = "the crest" if picture.is_crest else "a photograph", picture.entrant or write.competition
    discard(Picture.objects.filter(pk=picture.pk))
    note_photographs(write.competition)
    write.record(f"Removed {what} of {whose}.", acting_for=picture.entrant)


def _add(write: Write, photograph: Picture, data: bytes, *, of: str, most: int) -> None:
    photograph.competition, photograph.added_by = write.competition, write.user
    photograph.caption = clean_note(" ".join(photograph.caption.split()), "A caption", limit=CAPTION_LIMIT)
    alike = write.competition.pictures.filter(entrant=photograph.entrant, subject=photograph.subject)
    if alike.filter(is_crest=False).count() >= most:
        raise Refusal(f"There is room for {words.count(most, 'photograph')} of {of}. Remove one first.")
    keep_photograph(photograph, data)

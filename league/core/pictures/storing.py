"""Keeping pictures, within a competition's allowance. These are parts of actions, and check no permission."""

from collections.abc import Mapping
from uuid import UUID, uuid5

from django.db.models import QuerySet, Sum
from django.db.models.functions import Length

from league.core.models import Competition, Entrant, Picture, User
from league.core.pictures.encoding import size_of
from league.core.sizes import MB
from league.core.writing.markdown import pictures_in, with_pictures_moved
from rules.refusal import Refusal

# So that a season's archive can still be loaded in a browser.
MOST_MB_OF_PHOTOGRAPHS, MOST_PHOTOGRAPHS = 20, 500
# In the whole site, since some accounts can start as many competitions as they like.
MOST_BY_ONE_ACCOUNT = 2_000


def give_crest(owner: Entrant | Competition, data: bytes, *, added_by: User | None) -> None:
    """`data` is what `as_crest` made. It takes the place of any crest that the owner has."""
    if owner.crest:
        discard(Picture.objects.filter(uuid=owner.crest))
    competition, entrant = _whose(owner)
    crest = Picture(competition=competition, entrant=entrant, is_crest=True, added_by=added_by)
    _keep(crest, data)
    owner.crest = crest.uuid
    owner.save(update_fields=["crest"])


def crest_of(owner: Entrant | Competition) -> bytes:
    """Empty if it has none."""
    if owner.crest is None:
        return b""
    return bytes(Picture.objects.filter(uuid=owner.crest).values_list("data", flat=True).first() or b"")


def keep_photograph(photograph: Picture, data: bytes) -> None:
    competition = photograph.competition
    kept = competition.pictures.filter(is_crest=False)
    if kept.count() >= MOST_PHOTOGRAPHS or weight_of(kept) + len(data) > MOST_MB_OF_PHOTOGRAPHS * MB:
        raise Refusal(
            f"This {competition.words.competition} has no room for more photographs: it holds "
            f"{MOST_PHOTOGRAPHS}, or {MOST_MB_OF_PHOTOGRAPHS} MB. Remove one, or ask an organiser to."
        )
    _keep(photograph, data)
    note_photographs(competition)


def weight_of(pictures: QuerySet[Picture]) -> int:
    """In bytes. Neither database reads a picture to learn its length."""
    return int(pictures.aggregate(weight=Sum(Length("data")))["weight"] or 0)


def discard(pictures: QuerySet[Picture]) -> None:
    """Whatever had one as its crest goes back to having none."""
    for model in (Entrant, Competition):
        model.objects.filter(crest__in=pictures.values("uuid")).update(crest=None)
    pictures.delete()


def note_photographs(competition: Competition) -> None:
    competition.has_photographs = competition.pictures.filter(is_crest=False).exists()
    competition.save(update_fields=["has_photographs"])


def forget_pictures(competition: Competition, user: User) -> None:
    """All that they added goes with their account, except the competition's own crest."""
    theirs = competition.pictures.filter(added_by=user)
    theirs.filter(is_crest=True, entrant=None).update(added_by=None)
    discard(theirs)
    note_photographs(competition)


def carry_pictures(
    old: Entrant | Competition, new: Entrant | Competition, players: Mapping[str, str]
) -> None:
    """Into the next season. `players` gives the new key of each player who comes along, by their old one."""
    subjects, (competition, entrant), (last, was) = {"": "", **players}, _whose(new), _whose(old)
    theirs = last.pictures.filter(entrant=was, subject__in=subjects).defer(None)
    for picture in theirs if entrant else theirs.filter(is_crest=True):
        _copy(picture, competition, entrant, subjects[picture.subject])
        if picture.is_crest:
            new.crest = picture.uuid
            new.save(update_fields=["crest"])


def carry_shown(text: str, last: Competition, following: Competition) -> str:
    """Gives the text with the next season's own copy of each picture of the last season that it shows.

    Whoever joins now may not be able to read the last. Call it after `carry_pictures`, so that only what did
    not come with a team is kept as the competition's.
    """
    moved = {}
    for picture in last.pictures.filter(uuid__in=pictures_in(text)).defer(None):
        moved[str(picture.uuid)] = str(fresh := _uuid_in(following, picture))
        if not following.pictures.filter(uuid=fresh).exists():
            picture.caption, picture.is_crest = str(picture), False
            _copy(picture, following, None, "")
    return with_pictures_moved(text, moved)


def _copy(picture: Picture, competition: Competition, entrant: Entrant | None, subject: str) -> None:
    picture.pk, picture.uuid = None, _uuid_in(competition, picture)
    picture.competition, picture.entrant, picture.subject = competition, entrant, subject
    picture.save()
    if not picture.is_crest:
        note_photographs(competition)


def _uuid_in(competition: Competition, original: Picture) -> UUID:
    """Worked out, so that the copy can be found again."""
    return uuid5(original.uuid, competition.slug)


def _whose(owner: Entrant | Competition) -> tuple[Competition, Entrant | None]:
    return (owner.competition, owner) if isinstance(owner, Entrant) else (owner, None)


def _keep(picture: Picture, data: bytes) -> None:
    if picture.added_by and picture.added_by.pictures.count() >= MOST_BY_ONE_ACCOUNT:
        raise Refusal(f"One account can add {MOST_BY_ONE_ACCOUNT:,} pictures. Remove one of yours first.")
    picture.data, (picture.width, picture.height) = data, size_of(data)
    picture.save()

"""A coach's own account of a match. It changes no figure, so it can follow the end of a season."""

from league.core.journal.action import action, even_after_the_end
from league.core.journal.write import Write
from league.core.text import clean_note
from league.season.actions.results import speaks_for
from league.season.models import Match, Team
from league.season.models.write_ups import WriteUp
from rules.refusal import Refusal


def has_a_story(match: Match) -> bool:
    return match.has_result and not match.is_walkover


@action("write_up")
@even_after_the_end
def write_up(write: Write, *, match: Match, team: Team, text: str) -> None:
    # An organiser can remove a coach's words, but not change them.
    write.require(speaks_for(write, team), f"Only the coach of {team} can write for them.")
    if team not in match.teams.values():
        raise Refusal(f"{team} were not in this match.")
    competition, text = write.competition, clean_note(text, "The write-up")
    row = competition.write_ups.filter(subject=match.uuid, team=team).first()
    if row is None and not has_a_story(match):
        raise Refusal("A match can be written up once it has been played and has a result.")
    if row and row.text == text:
        return
    told = f"{team} {'changed their write-up of' if row else 'wrote up'} {match.in_full}."
    done = write.record(told, acting_for=team)
    row = row or WriteUp(competition=competition, subject=match.uuid, team=team, place=done.place)
    row.title, row.text, row.author = str(match), text, write.user
    row.save()


@action("remove_write_up")
@even_after_the_end
def remove_write_up(write: Write, *, write_up: WriteUp) -> None:
    write.require_coach(write_up.team)
    write.record(f"Removed the write-up by {write_up.team} of {write_up.title}.", write_up.team)
    write_up.delete()

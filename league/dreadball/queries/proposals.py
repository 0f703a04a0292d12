"""Telling organisers of the team types that wait for them, and coaches what became of theirs."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.text import slugify

from league.core.game.tasks import Button, Matter, Pile, Task
from league.core.journal.write import Caller
from league.core.models import Competition
from league.dreadball.models import Proposal, Roster
from league.dreadball.queries import designs
from league.dreadball.queries.content import settings_of
from rules import words
from rules.dreadball import starters
from rules.dreadball.content import GUARD


def matters(league: Competition) -> Iterator[Matter]:
    for proposal in league.proposals.filter(status=Proposal.Status.WAITING).select_related("coach"):
        design, settings = designs.design_of(proposal), settings_of(league)
        parts = starters.parts_of_worth(design, card_price=settings.card_price, die_price=settings.die_price)
        seed = designs.seeded(design.name)
        # For a position whose figures we have, the notes say how these differ.
        ours = {each.name for each in seed.team_type.positions} if seed else set()
        spelt_out = [each for each in design.positions if each.name not in ours]
        told = [
            f"Worth {starters.worth(design, settings)}mc, with {words.listed(name for name, _ in parts)}.",
            *map(designs.tell_position, spelt_out),
            *notes_on(proposal),
        ]
        buttons = [
            Button("Approve", league.url("decide-proposal", proposal.pk), {"do": "approve"}),
            Button("Edit or decline", proposal.get_absolute_url()),
        ]
        title = f"{proposal.coach or 'A coach'} proposes the team type {proposal}"
        yield Matter(Pile.HALF_FINISHED, title, " ".join(told), buttons)


def notes_on(proposal: Proposal) -> Iterator[str]:
    """What an organiser should look at before approving it."""
    design = designs.design_of(proposal)
    if (seed := designs.seeded(design.name)) and seed.team_type.positions:
        changed = designs.changes(designs.design_from(seed), design)
        yield (
            f"Changed from our figures: {'; '.join(changed)}."
            if changed
            else "These are our figures, unchanged."
        )
    known = designs.known_abilities(proposal.competition)
    named = dict.fromkeys(name for each in design.positions for name in each.abilities)
    if new := [name for name in named if designs.spelling(name) not in known]:
        yield f"New to this league: {words.listed(new)}."
    if short := starters.shortfall(design, settings_of(proposal.competition)):
        yield f"It is {short}mc short of a starter team’s {starters.WORTH}mc."
    for each in design.positions:
        if each.role != GUARD and "keeper" in map(designs.spelling, each.abilities):
            yield f"{each.name} has Keeper, which is for Guards."


def still_open() -> QuerySet[Proposal]:
    """Each until its coach has a team of that type."""
    theirs = Roster.objects.filter(team_type=OuterRef("team_type"), team__coach=OuterRef("coach"))
    return Proposal.objects.exclude(Exists(theirs))


def tasks_of_coach(caller: Caller) -> Iterator[Task]:
    """Until they have founded a team of that type."""
    league = caller.competition
    theirs = (
        still_open().filter(competition=league, coach=caller.user) if caller.user else league.proposals.none()
    )
    for each in theirs.select_related("team_type"):
        url = each.get_absolute_url()
        if each.status == Proposal.Status.WAITING:
            detail = "You can play them once they are approved."
            yield Task(f"Wait for an organiser to approve {each}", detail, "See it", url, is_optional=True)
        elif each.status == Proposal.Status.DECLINED:
            yield Task(f"An organiser declined {each}", f"They say: “{each.reason}”", "Change it", url)
        elif each.team_type and not each.team_type.is_retired:
            yield _approved(caller, each)


def _approved(caller: Caller, proposal: Proposal) -> Task:
    league, title = caller.competition, f"{proposal.team_type} are approved"
    if not league.is_event:
        detail = f"{proposal.reason} You can create {proposal.team_name or 'your team'} now.".strip()
        return Task(title, detail, "Create the team", f"{league.url('found')}?proposal={proposal.pk}")
    team = league.entrants.filter(coach=caller.user, is_disbanded=False).first()
    url = league.url("build", team.slug) if team else league.url("event-sign-up")
    return Task(title, f"{proposal.reason} You can choose them now.".strip(), "Choose them", url)


def tasks_of_organiser(league: Competition) -> Iterator[Task]:
    if names := list(league.proposals.filter(status=Proposal.Status.WAITING).values_list("name", flat=True)):
        title, detail = f"Approve {words.listed(dict.fromkeys(names))}", "A coach is waiting to play them."
        # Steps that lead to one address are shown as one, and others lead to the desk.
        yield Task(
            title, detail, "Open the to-do list", f"{league.url('desk')}#{slugify(Pile.HALF_FINISHED)}"
        )

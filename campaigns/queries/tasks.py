"""What one person should do next in a campaign."""

from collections.abc import Iterator

from campaigns.models import Army
from campaigns.queries import turn_tasks
from campaigns.queries.campaign import Campaign
from campaigns.queries.confirming import confirmation_of
from league.core.competitions.desk import appeal_tasks
from league.core.game.tasks import Task, in_order
from league.core.journal.write import Caller
from rules import words
from rules.grunt import aftermath


def tasks(caller: Caller, campaign: Campaign) -> list[Task]:
    if not caller.is_member:
        return []
    if campaign.winner:
        return [Task(f"{campaign.winner} won the campaign", "It has ended.", is_optional=True)]
    competition, armies = campaign.competition, campaign.armies.values()
    mine = [army for army in armies if caller.coaches(army)]
    looked_after = mine + [army for army in armies if caller.is_organiser and army.coach_id is None]
    found = appeal_tasks(caller)
    found += [task for army in looked_after for task in tasks_of_army(army, campaign, is_theirs=army in mine)]
    standing = [army for army in armies if not army.is_out]
    if not caller.is_organiser:
        if not mine:
            found.append(
                Task(
                    "Create your army",
                    "Name it, then roll its units.",
                    "Create an army",
                    competition.url("found"),
                )
            )
    elif len(armies) < 2:
        detail = "Share the invitation, or add the armies yourself. A battle needs two."
        found.append(Task("Get the armies in", detail, "Invite commanders", competition.url("organise")))
    elif len(standing) == 1:
        found.append(
            Task(
                "End the campaign", f"Only {standing[0]} are left.", "Name the winner", competition.url("end")
            )
        )
    elif campaign.goes_by_turns:
        is_busy = any(task.button and not task.is_optional for task in found)
        found.append(turn_tasks.next_shift(campaign, is_busy=is_busy))
    else:
        found.append(
            Task(
                "Set up a battle",
                "Between any two armies.",
                "Set one up",
                competition.url("challenge"),
                bool(found),
                is_suggestion=True,
            )
        )
    return in_order(found)


def tasks_of_army(army: Army, campaign: Campaign, *, is_theirs: bool) -> Iterator[Task]:
    battles = [battle for battle in campaign.battles_of(army) if not battle.is_over]
    if army.due == aftermath.MUSTER:
        yield Task(army.due, f"{army} have no units yet.", "Muster", army.url("muster"))
    elif army.due:
        yield Task(
            army.due, f"{army} have the aftermath of a battle to settle.", "Carry on", army.url("spoils")
        )
    is_leaderless = army.pk in campaign.leaderless
    if is_leaderless and not (army.due or army.in_battle or army.is_out):
        yield from _replace_the_leader(army, has_a_general=campaign.leaderless[army.pk])
    for battle in battles:
        url, rival = battle.get_absolute_url(), battle.opponent_of(army)
        if battle.is_set_up and battle.weaker == army and not (battle.territory or battle.has_begun):
            yield Task(
                "Settle the handicap",
                f"{army} get extra figures against {rival}.",
                "Settle it",
                battle.url("handicap"),
            )
        elif battle.is_set_up:
            detail = "Record it turn by turn, or report it afterwards."
            yield Task(f"Fight {battle}", detail, "Go to the battle", url, prompt=detail)
        elif battle.turn_id:
            if not army.is_out:
                yield turn_tasks.neighbour(army, battle, is_theirs=is_theirs)
        elif battle.away == army:
            yield Task(
                f"{rival} challenge {army}",
                f"They are worth {rival.worth}, to your {army.worth}.",
                "Answer",
                url,
            )
        elif is_theirs:
            yield Task(f"Wait for {rival} to answer", "You have challenged them.", about=url)
    if is_theirs:
        yield from _about_reports(army, campaign)
    if not is_theirs or army.due or army.in_battle:
        return
    if army.is_out:
        yield Task(f"{army} are conquered", "They are out of the campaign.")
        return
    if not battles:
        yield from _find_a_battle(army, campaign)
    if army.money >= max(1, army.competition.settings["grunt_price"]):
        yield Task(
            f"{army} have {army.money} to spend",
            "Recruit, or buy for the next battle.",
            "Spend",
            army.url("aftermath"),
            True,
        )


def _find_a_battle(army: Army, campaign: Campaign) -> Iterator[Task]:
    if len(campaign.armies) < 2:
        yield Task("Wait for another army to join", "A battle needs two.")
        return
    if campaign.goes_by_turns:
        yield turn_tasks.between_battles(army, campaign)
    if campaign.competition.settings["battles_by"] != "turns":
        state = "would fight with no Leader" if army.pk in campaign.leaderless else "are ready to fight"
        url = army.competition.url("challenge")
        yield Task(
            "Challenge an army",
            f"{army} {state}.",
            "Challenge",
            url,
            campaign.goes_by_turns,
            is_suggestion=True,
        )


def _replace_the_leader(army: Army, *, has_a_general: bool) -> Iterator[Task]:
    """No rule makes them, so an army that can do neither goes on to its next battle."""
    price = army.competition.settings["leader_price"]
    ways = ["promote a General"] * has_a_general + [f"buy a Leader for {price}"] * (army.money >= price)
    if ways:
        detail = words.sentence(f"{' or '.join(ways)}, before the next battle is set up")
        yield Task(f"{army} have no Leader", detail, "Replace the Leader", army.url("aftermath"))


def _about_reports(army: Army, campaign: Campaign) -> Iterator[Task]:
    fought = [battle for battle in campaign.battles_of(army) if battle.is_over]
    for battle in fought:
        url, disputes = battle.get_absolute_url(), campaign.disputes
        if standing := disputes.open(battle.uuid):
            disputer = standing[-1].entrant
            is_ours = disputer.pk == army.pk
            yield Task(
                "You dispute the report" if is_ours else f"{disputer} dispute the report",
                f"{battle.told}. It stands until an organiser settles it.",
                "See it" if is_ours else "See why",
                url,
                is_optional=is_ours,
                is_suggestion=True,
            )
        elif battle.agrees(army) or disputes.is_upheld(battle.uuid):
            continue
        elif disputes.has_changed_for(army, battle.uuid):
            yield Task(
                "Check the changed report",
                f"You disputed it, and it now says: {battle.told}.",
                "Check it",
                url,
                confirmation=confirmation_of(battle) if battle is fought[-1] else None,
            )
        elif battle is fought[-1]:
            yield Task(
                "Check the report",
                f"{battle.told}.",
                "Check it",
                url,
                is_optional=bool(army.in_battle),
                confirmation=confirmation_of(battle),
            )
        elif disputes.is_corrected(battle.uuid):
            yield Task("Check the report", f"{battle.told}.", "Check it", url, is_optional=True)

"""The next steps that come of going by turns."""

from campaigns.models import Army, Battle
from campaigns.queries.army_state import settings_of
from campaigns.queries.campaign import Campaign
from campaigns.queries.readiness import prospect, why_not_fight
from campaigns.queries.shifts import Shift
from league.core.game.tasks import Task
from rules import words
from rules.grunt.handicap import handicap


def neighbour(army: Army, battle: Battle, *, is_theirs: bool) -> Task:
    rival, url = battle.opponent_of(army), battle.get_absolute_url()
    if rival.is_out:
        return Task(f"{rival} are out of the campaign", f"An organiser can give {army} another neighbour.")
    title = f"{rival.kingdom_name} {'lies' if rival.kingdom else 'lie'} on your border"
    title, label = (title, "Your neighbour") if is_theirs else (f"{army} and {rival} are neighbours", "")
    if reasons := [reason for each in (army, rival) if (reason := why_not_fight(each))]:
        return Task(title, " ".join(reasons), "See the battle", url, is_optional=True, label=label)
    detail = _handicap_for(army, battle) if is_theirs else prospect(army, rival)
    when = battle.turn.when if battle.turn else ""
    return Task(
        title, detail + f" The battle is on {when}." * bool(when), "Set up the battle", url, label=label
    )


def _handicap_for(army: Army, battle: Battle) -> str:
    if not (grunts := handicap(battle.worths, settings=settings_of(army)).grunts):
        return "The armies are too close in worth for any extra figures."
    return (
        f"{'You' if battle.weaker == army else 'They'} get {words.count(grunts, 'more Grunt')} as a handicap."
    )


def between_battles(army: Army, campaign: Campaign) -> Task:
    if (turn := campaign.turn) is None:
        return Task("Wait for the kingdoms to shift", f"An organiser will give {army} a neighbour to fight.")
    if army in turn.resting:
        return Task(f"{army} rest in turn {turn.number}", "The next shift will bring them a neighbour.")
    if any(army in border.armies for border in turn.neighbours):
        return Task("Wait for the kingdoms to shift", f"{army} have no more to fight in turn {turn.number}.")
    return Task(f"{army} are not in turn {turn.number}", "If you can play after all, tell an organiser.")


def next_shift(campaign: Campaign, *, is_busy: bool) -> Task:
    """For an organiser, who `is_busy` if they have something else to do first."""
    shift, url = Shift(campaign), campaign.competition.url("shift")
    if stuck := [battle for battle in shift.unfought if battle.is_waiting and battle.armies_out]:
        detail = f"{words.listed(stuck[0].armies_out)} are out of the campaign."
        url = campaign.competition.url("change-turn")
        return Task(f"{stuck[0]} cannot be fought", detail, "Change this turn", url)
    detail = f"Tick who is there, and each gets a neighbour for turn {shift.number}."
    if shift.unfought:
        detail = f"Turn {shift.number - 1} has {words.count(len(shift.unfought), 'battle')} still to fight."
    return Task(
        "Shift the kingdoms", detail, f"Start turn {shift.number}", url, is_busy or bool(shift.unfought)
    )


def ways_to_a_battle(campaign: Campaign) -> dict[str, str]:
    """An organiser's links, each with its route."""
    offered = {
        ("Shift the kingdoms", "shift"): campaign.goes_by_turns,
        ("Change this turn", "change-turn"): campaign.turn is not None,
        ("Set up a battle", "challenge"): campaign.takes_challenges,
    }
    return dict(link for link, is_offered in offered.items() if is_offered)

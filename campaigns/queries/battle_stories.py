"""Gathering the facts from which battles are told, in two queries however many there are."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from uuid import UUID

from django.db.models import Q

from campaigns.models import Army, Battle
from campaigns.queries.campaign import Campaign
from league.core.journal.stored_json import as_text, from_json, from_text
from league.core.models import Entry
from rules.grunt.army import Grant, LevelUp
from rules.grunt.chronicle import Host, tell_battle
from rules.grunt.entries import LevelTaken
from rules.grunt.handicap import Force
from rules.grunt.kills import Kill
from rules.grunt.report import Report
from rules.results import Side

# By battle, the highest level that each unit reached in it.
Levels = dict[UUID, dict[UUID, int]]


def stories_of(campaign: Campaign, battles: Sequence[Battle]) -> dict[int, list[str]]:
    """By battle, its paragraphs. One that is not over has none."""
    wanted = {battle.pk for battle in battles}
    fought = {battle.pk: battle for battle in campaign.fought if battle.pk in wanted}
    if not fought:
        return {}
    levels, stories = _levels(list(fought.values())), {}
    rows = Battle.objects.filter(pk__in=fought).values_list(
        "pk", as_text("kept_report"), as_text("kept_forces"), as_text("kept_kills")
    )
    for id, report, forces, kills in rows:
        battle = fought[id]
        stories[id] = _story(
            battle,
            from_text(report, Report),
            from_text(forces, dict[Side, Force]),
            from_text(kills or "[]", list[Kill]),
            {
                side: _host(battle, army, campaign.battles_of(army), levels)
                for side, army in battle.armies.items()
            },
        )
    return stories


def story_of(battle: Battle) -> list[str]:
    """It reads the battles of these two armies alone."""
    if not battle.is_over:
        return []
    ids = battle.home_id, battle.away_id
    rows = Battle.objects.filter(Q(home__in=ids) | Q(away__in=ids), status=Battle.Status.OVER)
    fought = list(rows.only("home", "away", "status", "winner").order_by("fought_at", "pk"))
    levels = _levels([battle])
    hosts = {
        side: _host(battle, army, [each for each in fought if army.pk in _ids(each)], levels)
        for side, army in battle.armies.items()
    }
    report, kills = from_json(battle.kept_report, Report), from_json(battle.kept_kills or [], list[Kill])
    return _story(battle, report, battle.forces, kills, hosts)


def _story(
    battle: Battle, report: Report, forces: dict[Side, Force], kills: list[Kill], hosts: dict[Side, Host]
) -> list[str]:
    # No correction or renaming changes these, and nor does loading an archive.
    seed = f"{battle.home.slug} {battle.home_worth} {battle.away.slug} {battle.away_worth}"
    return tell_battle(report, forces, hosts, logged=kills, seed=seed)


def _ids(battle: Battle) -> set[int]:
    return {battle.home_id, battle.away_id}


def _host(battle: Battle, army: Army, its_battles: Sequence[Battle], levels: Levels) -> Host:
    theirs = [each for each in its_battles if each.is_over]
    earlier = takewhile(lambda each: each != battle, theirs)
    before = [(_ids(each), each.verdict(each.side_of(army))) for each in earlier]
    meetings = [verdict for ids, verdict in before if ids == _ids(battle)]
    return Host(
        name=army.name,
        kingdom=army.kingdom if army.kingdom != army.name else "",
        worth=battle.worths[battle.side_of(army)],
        before=[verdict for _, verdict in before],
        lost_last_meeting=meetings[-1:] == ["lost"],
        is_put_out=army.is_out and battle.conquered == army and battle in theirs[-1:],
        levels=levels[battle.uuid],
    )


def _levels(battles: Sequence[Battle]) -> Levels:
    """From the books and not the reports, since correcting one battle can move a level to another."""
    armies = {army for battle in battles for army in battle.armies.values()}
    taken = Entry.objects.filter(
        entrant__in=armies,
        kind=LevelTaken.kind,
        action__is_live=True,
        data__battle__in=[str(battle.uuid) for battle in battles],
    )
    reached: list[LevelTaken | LevelUp] = [
        from_text(text, LevelTaken) for text in taken.values_list(as_text("data"), flat=True)
    ]
    for army in armies:
        reached += (each for each in from_json(army.grants, list[Grant]) if isinstance(each, LevelUp))
    levels: Levels = defaultdict(dict)
    for each in sorted(reached, key=lambda each: each.level):
        levels[each.battle][each.unit] = each.level
    return levels

"""What an archive holds of a Grunt campaign."""

from uuid import UUID

from campaigns.game import Grunt
from campaigns.journal.book import BOOKS
from campaigns.journal.spoils import spoils_of
from campaigns.models import Army, Battle, BattleCard, Border, Chapter, Checkpoint, Turn, Unit
from campaigns.queries.battle_stories import stories_of
from campaigns.queries.campaign import Campaign
from campaigns.queries.disputes import REPORT
from campaigns.queries.logs import field_of
from league.core.archive.columns import HouseRules, Typed
from league.core.archive.parts import Part, require
from league.core.models import Competition, Tap
from rules.grunt import cards, taps
from rules.grunt.army import Grant
from rules.grunt.facts import departures
from rules.grunt.handicap import Force
from rules.grunt.kills import Kill
from rules.grunt.report import Report
from rules.grunt.story import tell_kit
from rules.results import Side

part = Part(Grunt)
part.keep(Tap, "scoresheet number", data=Typed(taps.Tap))
part.leave_out(Checkpoint)
part.keep(
    Army,
    "kingdom worth money battles renown due in_battle is_conquered",
    kit=Typed(dict[str, int]),
    grants=Typed(list[Grant]),
)
part.keep(
    Unit,
    """army uuid name figure rank is_archer attack defense hit_points movement points level battles kills
    fell_in is_undone""",
)
part.keep(Turn, "uuid number day starts_at shifted_at")
part.keep(Border, "turn home away was_unfought")
part.keep(
    Battle,
    """uuid home away turn status version home_worth away_worth ranks_agreed territory has_begun ending winner
    fought_at is_dismissed home_agrees away_agrees home_note away_note""",
    kept_forces=Typed(dict[Side, Force]),
    kept_settings=HouseRules(),
    kept_log=Typed(list[taps.Tap]),
    kept_kills=Typed(list[Kill]),
    kept_report=Typed(Report),
)
part.keep(Chapter, "title text turn_number closes_turn after order")
part.keep(BattleCard, "name text copies effect amount lasts rank")


@part.check
def the_battles(competition: Competition) -> None:
    armies, campaign = Army.objects.filter(competition=competition), Campaign(competition)
    require(armies.count() == competition.entrants.count(), "an army is missing")
    require(len(campaign.table) <= len(campaign.armies), "its table has an army twice")
    reports = competition.actions.filter(verb=REPORT, is_live=True, is_minor=False)
    reported = set(reports.values_list("subject", flat=True))
    books = {army.pk: BOOKS.steps(army) for army in armies}
    engaged: dict[int, UUID] = {}
    for battle in competition.battles.select_related("home", "away"):
        require(
            not any(army.is_disbanded for army in battle.armies.values()), f"{battle} has a disbanded army"
        )
        require(battle.told and battle.handicap, f"{battle} cannot be told")
        if battle.is_waiting:
            continue
        require(battle.forces.keys() == battle.armies.keys(), f"{battle} lacks an army")
        require(not battle.is_over or (battle.report and battle.fought_at), f"{battle} has no report")
        require(
            not battle.is_over or battle.uuid in reported, f"the report of {battle} is not in the history"
        )
        field = field_of(battle)
        if battle.is_over and battle.report:
            departures(battle.report, field.report(), battle.forces)
        for side, force in battle.forces.items():
            tell_kit(force.kit)
            if battle.is_over:
                spoils_of(battle, side, books[battle.armies[side].pk])
        if battle.is_set_up:
            engaged |= {army.pk: battle.uuid for army in battle.armies.values()}
    require(all(army.in_battle == engaged.get(army.pk) for army in armies), "an army is in the wrong battle")
    stories_of(campaign, campaign.fought)


@part.check
def the_deck(competition: Competition) -> None:
    for row in competition.battle_cards.all():
        require(not any(cards.mistakes(row.card)), f"the Battle Card {row} cannot be played")

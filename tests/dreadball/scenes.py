"""Short scenes of play, each ending in something that a setting decides."""

from league.dreadball.actions import adjust, content, free_agents, post_match, roster
from league.dreadball.actions.matches import collect_bye
from league.dreadball.queries.market import coming_lots
from league.dreadball.queries.matches import facts_of
from league.season.actions import attendance, play_offs
from league.season.queries.draft import draft_of
from league.season.queries.season import Season
from rules.dreadball.grants import Award, Revenue
from rules.dreadball.report import Injury, Strike


def line(club):
    return next(row[2:] for row in club.table() if row[0] == "comets")


def points(**report):
    def scene(club):
        club.pair()
        club.report(**report)
        return line(club)

    return scene


def leader(club):
    club.give("anvils", 1)
    club.pair()
    club.report()
    return club.table()[0][0]


def bye(club):
    club.found("late")
    club.pair("dogs", "late", "kings", "anvils", "comets")
    collect_bye(club.by(), match=club.match("comets"))
    dice = getattr(club.now("comets").granted(Revenue), "dice", 0)
    club.settle("comets")
    return line(club)[0], dice, bool(club.team("comets").spare_cash)


def forfeit(club):
    club.pair()
    attendance.forfeit(club.by("dogs"), match=club.match("dogs"), by=[club.team("dogs")], seen=0)
    return line(club)[0]


def second_bye(club):
    club.found("late")
    order = ("dogs", "late", "kings", "anvils", "comets")
    club.pair(*order)
    club.pair(*order)
    return club.round().matches.get(away=None).home.slug


def paired_on_opening(club):
    club.open_round()
    return club.round().matches.count()


def second_pick(club):
    club.pair()
    club.open_round()
    return len(draft_of(Season(club.league), club.round()).groups[0].choices)


def picks_with_a_deadline(club):
    club.open_round()
    return len(club.round().pick_deadlines)


def forfeit_after_hiring(club):
    underdogs(club)
    club.close("Buzzcut", "comets", 24)
    attendance.forfeit(club.by("dogs"), match=club.match("dogs"), by=[club.team("dogs")], seen=0)
    return club.now("comets").cash


def buy(*things):
    def scene(club):
        club.give("comets", 40)
        for thing in things:
            getattr(roster, f"buy_{thing}")(
                club.by(), team=club.team("comets"), **{"position": "jack"} if thing == "player" else {}
            )
        return club.now("comets").cash

    return scene


def release(club):
    roster.release_player(club.by(), team=club.team("comets"), player=club.player("comets", 1))
    return club.now("comets").cash


def underdogs(club):
    """Comets have a bonus of 22, and 3 in cash."""
    club.give("dogs", 25)
    club.give("comets", 3)
    club.pair(auction=True)


def lots_on_sale(club):
    underdogs(club)
    return len(club.market().lots)


def hire_for(price):
    def scene(club):
        underdogs(club)
        club.close("Buzzcut", "comets", price)
        return club.now("comets").cash

    return scene


def price_after_going_unsold(club):
    underdogs(club)
    club.close("Buzzcut", "comets", 20)
    club.pair()
    return coming_lots(club.league, round_number=3)[0].opening


def secret_sale(club):
    underdogs(club)
    club.leave("comets", {"Buzzcut": 15})
    return club.close("Buzzcut")


def with_buzzcut(club):
    underdogs(club)
    club.close("Buzzcut", "comets", 11)
    club.end_auction()
    return facts_of(club.match("comets")).line_ups["home"].members[-1].id


def after_the_match(club):
    buzzcut = with_buzzcut(club)
    club.report(injuries=(Injury(side="home", victim=buzzcut, by=None, killed=True),))
    return club.now("comets").cash, str(coming_lots(club.league, round_number=2)[0].mvp)


def free_agent_rolls(club):
    underdogs(club)
    return club.market().rolls_left(club.team("comets"))


def line_up_of_15(club):
    with_buzzcut(club)
    club.give("comets", 54)
    for position in ("jack", "striker") * 3:
        roster.buy_player(club.by(), team=club.team("comets"), position=position)
    return club.report()[-1].summary


def free_agent_taken(club):
    underdogs(club)
    club.end_auction()
    theirs = {"match": club.match("comets"), "team": club.team("comets")}
    free_agents.roll_free_agent(club.by(), face=1, **theirs)
    free_agents.decide_on_free_agent(club.by(), take=True, **theirs)
    return len(club.market().hires(club.team("comets").pk))


def friendly_dice(club):
    club.give("dogs", 10)
    club.report(club.friendly())
    return club.now("comets").granted(Revenue).dice


def friendly_line_up(club):
    with_buzzcut(club)
    return len(facts_of(club.friendly()).line_ups["home"].members)


def in_the_draw(club):
    with_buzzcut(club)
    club.report(fans=(1, 0))
    award = club.now("comets").granted(Award)
    post_match.name_man_of_the_match(club.by(), team=club.team("comets"), player=award.in_the_draw[-1])
    return sum(player.xp for player in club.now("comets").roster)


def xp(club):
    jack = club.player("comets", 3)
    club.pair()
    club.report(
        fans=(1, 0), strikes=(Strike("home", 3, jack),), injuries=(Injury(side="away", victim=None, by=jack),)
    )
    post_match.name_man_of_the_match(club.by(), team=club.team("comets"), player=jack)
    return club.now("comets").players[jack].xp


def with_2_xp(club):
    striker = club.player("comets", 6)
    club.pair()
    club.report(strikes=(Strike("home", 3, striker),) * 2)
    return {"team": club.team("comets"), "player": striker}


def advance(table, face):
    def scene(club):
        post_match.roll_advancement(club.by(), **with_2_xp(club), table=table, face=face)
        return club.team("comets").ranking

    return scene


def put_off(club):
    post_match.pass_advancement(club.by(), **with_2_xp(club))
    return club.team("comets").due


def from_the_bench(club):
    striker = club.player("comets", 6)
    adjust.adjust_xp(club.by(), team=club.team("comets"), player=striker, change=2, reason="Earlier")
    club.pair()
    club.report(sat_out=(striker,))
    return club.team("comets").due


def on_another_table(club):
    content.set_advancement_table(club.by(), table="Striker", faces=["keeper"] * 6)
    post_match.roll_advancement(club.by(), **with_2_xp(club), table="Guard", face=1)
    return club.team("comets").due


def dice_when_outranked(club):
    underdogs(club)
    club.end_auction()
    club.report()
    return club.now("comets").granted(Revenue).dice


def sell(number, *, roll_first=False):
    def scene(club):
        dead = tuple(
            Injury(side="home", victim=club.player("comets", n), by=None, killed=True) for n in (1, 2)
        )
        club.give("comets", 11)
        club.pair()
        club.report(winner="away", margin=7, injuries=dead)
        who = {"team": club.team("comets"), "player": club.player("comets", number)}
        if roll_first:
            post_match.roll_revival(club.by(), **who, face=1)
        post_match.sell_player(club.by(), **who)
        return club.now("comets").cash

    return scene


def table_number(club):
    club.pair()
    return club.match("kings").table_number


def play_off_dice(club):
    play_offs.start_play_offs(
        club.by(), seeds=[club.team("comets"), club.team("dogs")], third_place=False, number=1
    )
    club.report()
    return getattr(club.now("comets").granted(Revenue), "dice", 0)

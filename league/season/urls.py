from django.urls import include, path

from league.core.urls import in_a_competition
from league.season.views import attendance, ending, leagues, matches, paper, rounds, schedule, teams

in_a_league = [
    *in_a_competition("team", "teams"),
    path("", leagues.league, name="league"),
    path("table/", leagues.full_table, name="table"),
    path("teams/<slug:team>/standing/", attendance.standing, name="standing"),
    path("matches/<int:match>/forfeit/", attendance.forfeit, name="forfeit"),
    path("rounds/<int:number>/method/", rounds.choose_method, name="choose-method"),
    path("rounds/<int:number>/pair/", rounds.pair_by_hand, name="pair-by-hand"),
    path("screen/", leagues.screen, name="screen"),
    path("print/", paper.notice, name="print-notice"),
    path("print/card/", paper.cards, name="print-blank-card"),
    path("rounds/<int:number>/print/", paper.cards, name="print-cards"),
    path("rounds/<int:number>/cards/", paper.first_card, name="first-card"),
    path("matches/<int:match>/card/", paper.card, name="card"),
    path("plan/", schedule.plan, name="plan"),
    path("rounds/<int:number>/dates/", schedule.dates, name="dates"),
    path("rounds/<int:number>/re-pair/", schedule.re_pair, name="re-pair"),
    path("matches/<int:match>/when/", schedule.when, name="when"),
    path("play-offs/", ending.the_play_offs, name="play-offs"),
    path("play-offs/seed/", ending.seed, name="seed-play-offs"),
    path("play-offs/next/", ending.next_stage, name="next-stage"),
    path("end/", ending.end_season, name="end-season"),
    path("fixtures/", leagues.fixtures, name="fixtures"),
    path("new-friendly/", matches.start_friendly, name="start-friendly"),
    path("matches/<int:match>/call-off/", matches.call_off, name="call-off"),
    path("next-round/", rounds.next_round, name="next-round"),
    path("roll-for-teams/", rounds.roll_for_teams, name="roll-for-teams"),
    path("rounds/<int:number>/", rounds.round, name="round"),
    path("rounds/<int:number>/pick/", rounds.pick, name="pick"),
    path("rounds/<int:number>/take-back/", rounds.take_back_pick, name="take-back-pick"),
    path("rounds/<int:number>/pair-the-rest/", rounds.pair_the_rest, name="pair-the-rest"),
    path("rounds/<int:number>/publish/", rounds.publish, name="publish"),
    path("rounds/<int:number>/unpublish/", rounds.unpublish, name="unpublish"),
    path("rounds/<int:number>/cancel/", rounds.cancel, name="cancel-round"),
    path("teams/<slug:team>/", teams.team, name="team"),
    path("teams/<slug:team>/undo/", teams.undo, name="undo"),
    path("matches/<int:match>/", matches.match, name="match"),
    path("matches/<int:match>/report/", matches.report, name="report"),
    path("matches/<int:match>/confirm/", matches.confirm, name="confirm"),
    path("matches/<int:match>/dispute/", matches.dispute, name="dispute"),
    path("matches/<int:match>/uphold/", matches.uphold, name="uphold"),
    path("matches/<int:match>/withdraw/", matches.withdraw, name="withdraw"),
]

urlpatterns = [
    path("leagues/<slug:slug>/", include(in_a_league)),
]

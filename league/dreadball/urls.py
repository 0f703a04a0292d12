from django.urls import include, path

from league.core.views import one_offs
from league.dreadball.forms.scores import DreadBallScoreLine
from league.dreadball.views import (
    adjust,
    auction,
    bidding,
    builder,
    cards,
    content,
    exhibitions,
    line_ups,
    matches,
    mvp_lists,
    players,
    post_match,
    team_types,
    teams,
)
from league.season.views.pages import LeaguePages

OURS = {"of_game": "dreadball"}
of_a_team = [
    path("players/", players.rename, name="rename-players"),
    path("players/<uuid:player>/", players.career, name="player"),
    path("build/", builder.build, name="build"),
    path("build/roll/", builder.roll, name="roll-bought"),
    path("post-match/", post_match.post_match, name="post-match"),
    path("maximums/", mvp_lists.maximums, name="maximums"),
    path("adjust/", adjust.adjust_team, name="adjust"),
]

of_a_match = [
    path("line-ups/", line_ups.line_ups, name="line-ups"),
    path("hire/", line_ups.hire, name="hire"),
    path("bonus/", line_ups.correct_bonus, name="correct-bonus"),
]

of_the_auction = [
    path("", auction.auction, name="auction-now"),
    path("<int:number>/", auction.auction, name="auction"),
    path("<int:number>/screen/", auction.screen, name="auction-screen"),
    path("<int:number>/deadline/", bidding.deadline, name="deadline"),
    path("<int:number>/settle/", bidding.settle, name="settle-auction"),
    path("bid/", bidding.bid, name="bid"),
    path("call/", bidding.call_lot, name="call-lot"),
    path("strike-out/", bidding.strike_out, name="strike-out-bid"),
    path("reopen/", bidding.reopen, name="reopen-lot"),
    path("on-offer/", mvp_lists.on_offer, name="on-offer"),
]

of_the_content = [
    path("", content.in_play, name="content"),
    path("copy/", team_types.copy, name="copy-content"),
    path("seasons/", content.choose_seasons, name="choose-seasons"),
    path("tables/<slug:table>/", content.edit_table, name="edit-table"),
    path("team-types/<int:team_type>/new-position/", content.add, {"kind": "positions"}, name="add-position"),
    path("<slug:kind>/new/", content.add, name="add-content"),
    path("<slug:kind>/<int:id>/", content.edit, name="edit-content"),
]

of_team_types = [
    path("new/", team_types.new, name="new-team-type"),
    path("worth/", team_types.worth, name="team-type-worth"),
    path("proposed/<int:id>/", team_types.proposal, name="proposal"),
    path("proposed/<int:id>/decide/", team_types.decide, name="decide-proposal"),
]

urlpatterns = [
    path("leagues/<slug:slug>/team-types/", include(of_team_types), OURS),
    path("leagues/<slug:slug>/teams/<slug:team>/", include(of_a_team), OURS),
    path("leagues/<slug:slug>/matches/<int:match>/", include(of_a_match), OURS),
    path("leagues/<slug:slug>/auction/", include(of_the_auction), OURS),
    path("leagues/<slug:slug>/rules/content/", include(of_the_content), OURS),
    path("new-exhibition/", exhibitions.new_exhibition, name="new-exhibition"),
    path("exhibitions/<slug:slug>/", one_offs.overview, name="exhibition"),
]

pages = LeaguePages(
    found=teams.found,
    report=matches.report_or_bye,
    team=teams.details,
    match=matches.details,
    rules=content.rules_details,
    reference=content.reference,
    cards=cards.to_print,
    type_in_card=cards.type_in,
    score_line=DreadBallScoreLine,
)

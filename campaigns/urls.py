from django.urls import URLPattern, URLResolver, include, path

from campaigns.views import (
    aftermath,
    armies,
    battles,
    campaigns,
    chapters,
    chronicle,
    deck,
    field,
    handicap,
    kingdoms,
    muster,
    pictures,
    reference,
    report,
    turns,
)
from league.core.urls import in_a_competition
from league.core.web.pages import Pages
from league.sheets.urls import of_the_sheets

of_an_army = [
    path("", armies.army, name="army"),
    path("poster.png", pictures.army_poster, name="entrant-poster"),
    path("muster/", muster.muster, name="muster"),
    path("units/", muster.describe, name="describe"),
    path("units/<uuid:unit>/", armies.career, name="unit"),
    path("kingdom/", armies.kingdom, name="name-kingdom"),
    path("adjust/", armies.adjust, name="adjust"),
    path("aftermath/", aftermath.next_step, name="aftermath"),
    path("aftermath/spoils/", aftermath.spoils, name="spoils"),
    path("aftermath/worth/", aftermath.new_worth, name="new-worth"),
    path("undo/", aftermath.undo, name="undo"),
]

of_a_battle = [
    path("", battles.battle, name="battle"),
    path("answer/", battles.answer, name="answer"),
    path("handicap/", handicap.handicap, name="handicap"),
    path("report/", report.report, name="report"),
    path("correct/", report.correct, name="correct"),
    path("note/", battles.note, name="note"),
    path("poster.png", pictures.battle_poster, name="match-poster"),
    path("photographs/", pictures.photographs, name="photographs"),
    path("field/", field.field, name="field"),
    path("reference/", reference.of_battle, name="battle-reference"),
    path("field/log/", field.whole_log, name="whole-log"),
    path("field/tap/", field.tap, name="tap"),
    path("field/reinforce/", field.reinforce, name="reinforce"),
]

in_a_campaign: list[URLPattern | URLResolver] = [
    *in_a_competition("army", "armies"),
    path("", campaigns.campaign, name="campaign"),
    path("table/", campaigns.table, name="table"),
    path("kingdoms/", kingdoms.kingdoms, name="kingdoms"),
    path("kingdoms/<int:number>/", kingdoms.kingdoms, name="kingdoms-in"),
    path("screen/", kingdoms.screen, name="screen"),
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("chronicle/chapters/new/", chapters.write, name="new-chapter"),
    path("chronicle/chapters/<int:chapter>/", chapters.write, name="chapter"),
    path("chronicle/chapters/<int:chapter>/remove/", chapters.remove, name="remove-chapter"),
    path("odds/", reference.odds, name="odds"),
    path("poster.png", pictures.campaign_poster, name="poster"),
    path("fallen/", chronicle.fallen, name="fallen"),
    path("cards/", deck.deck, name="deck"),
    path("cards/start/", deck.start, name="start-deck"),
    path("cards/new/", deck.new_card, name="new-card"),
    path("cards/<int:card>/", deck.card, name="card"),
    path("end/", campaigns.end, name="end"),
    path("shift/", turns.shift, name="shift"),
    path("turn/", turns.change_turn, name="change-turn"),
    path("turn/date/", turns.date_turn, name="date-turn"),
    path("turn/take-back/", turns.take_back, name="take-back-shift"),
    path("challenge/", battles.challenge, name="challenge"),
    path("armies/<slug:army>/", include(of_an_army)),
    path("battles/<int:battle>/", include(of_a_battle)),
    *of_the_sheets,
]

urlpatterns = [path("campaigns/<slug:slug>/", include((in_a_campaign, "campaigns")))]

pages = Pages(
    found=muster.found, rules=campaigns.rules_details, reference=reference.reference, printed=armies.printed
)

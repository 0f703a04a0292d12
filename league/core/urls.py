from django.urls import URLPattern, path

from league.core.views import (
    accounts,
    competitions,
    corrections,
    discord,
    entrants,
    home,
    house_rules,
    links,
    odds,
    people,
    records,
    scoresheets,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health, name="health"),
    path("manifest.json", scoresheets.manifest, name="manifest"),
    path("sw.js", scoresheets.service_worker, name="service-worker"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.password, name="password"),
    path("account/email/", accounts.email, name="email"),
    path("account/calendar/", accounts.own_calendar, name="own-calendar"),
    path("sign-in/forgotten/", accounts.forgotten, name="forgotten"),
    path("sign-in/reset/<slug:token>/", links.reset_password, name="reset-password"),
    path("odds/<slug:game>/", odds.odds, name="odds"),
    path("start/<slug:game>/", competitions.start, name="start"),
    path("set-up/<slug:token>/", links.set_up, name="set-up"),
    path("sign-in/<slug:token>/", links.sign_in, name="sign-in-link"),
    path("join/<slug:token>/", links.join, name="join"),
]


def in_a_competition(entrant: str, entrants_word: str) -> list[URLPattern]:
    """The routes that leagues and campaigns share."""
    return [
        path("history/", competitions.history, name="history"),
        path("history/<int:id>/", corrections.past_step, name="past-step"),
        path("corrections/<int:id>/", corrections.correction, name="correction"),
        path("corrections/<int:id>/undo/", corrections.undo, name="undo-correction"),
        path("let-stand/", corrections.let_stand, name="let-stand"),
        path("desk/", corrections.the_desk, name="desk"),
        path("reopen/", competitions.reopen, name="reopen"),
        path("settings/", competitions.settings, name="settings"),
        path("discord/", discord.discord, name="discord"),
        path("records/", records.records, name="records"),
        path("records/<slug:section>/", records.records, name="records-section"),
        path("rules/", house_rules.in_force, name="rules"),
        path("rules/change/", house_rules.change, name="change-rules"),
        path("rules/reference/", odds.reference, name="reference"),
        path(f"{entrants_word}/<slug:entrant>/odds/", odds.odds_of, name="odds-of"),
        path(f"{entrants_word}/<slug:entrant>/print/", entrants.on_paper, name="print-entrant"),
        path("organise/", people.organise, name="organise"),
        path("links/new/", people.issue_link, name="issue-link"),
        path("links/revoke/", people.revoke_link, name="revoke-link"),
        path("members/role/", people.set_organiser, name="set-organiser"),
        path("members/remove/", people.remove_member, name="remove-member"),
        path(f"new-{entrant}/", entrants.found, name="found"),
        path(f"{entrants_word}/<slug:entrant>/edit/", entrants.edit, name="edit-entrant"),
        path(f"{entrants_word}/<slug:entrant>/disband/", entrants.disband, name="disband"),
    ]

"""Whoever joins or drops out, doing only what the pages ask for next ends the season."""

from collections import Counter
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest
from django.contrib.messages import get_messages
from django.urls import resolve
from django.utils import timezone

from league.season.actions import disputes, match_times, steps
from league.season.models import Match, Team
from league.season.queries.season import Season
from league.season.tasks.coaches import tasks
from tests.club import Club, browser
from tests.forms import form_in, forms_in, opened
from tests.grind.club import GrindClub

# A method with no end of its own is ended from the page that opens the next round.
OPEN_ENDED_ROUNDS = 3


def press(form, **button):
    """Agrees to any preview. Nothing that a page offers may be refused."""
    response = form.save(**button)
    if response.status_code == 200:
        assert "Check what would change" in response.text
        response = form_in(response).save()
    assert response.status_code == 302, response.context["form"].errors
    assert [str(each) for each in get_messages(response.wsgi_request) if each.level_tag == "error"] == []


class RandomSeason:
    def __init__(self, club, rng, method):
        self.club, self.rng, self.method, self.joined = club, rng, method, 0
        self.phones = {"organiser": browser("organiser")}

    def phone(self, name="organiser"):
        if name not in self.phones:
            self.phones[name] = browser(name)
        return self.phones[name]

    def teams(self):
        return list(Team.objects.filter(competition=self.club.league))

    def shake(self):
        club, rng = self.club, self.rng
        team = rng.choice(self.teams())
        what = rng.choice(["join", "join", "leave", "leave", "leave", "house", "time"])
        if what == "join":
            self.joined += 1
            name = f"late{self.joined}"
            if rng.random() < 0.25:
                # As an import founds one.
                return club.found(name)
            phone = self.phone(name)
            club.league.memberships.create(user=club.by(name).user)
            form = opened(phone, club.league.url("found"), "name")
            chosen = {box: options[-1] for box, options in form.options.items() if box == "team_type"}
            return press(form.type(name=name.title(), **chosen))
        if what == "time":
            for match in club.league.matches.filter(round__status="planned").order_by("-id")[:1]:
                match_times.propose_time(club.by(), match=match, starts_at=timezone.now() + timedelta(9))
            return None
        if what == "house":
            do = "house:no" if team.is_house else "house:yes"
        else:
            do = "reinstate" if team.withdrawal else rng.choice(["withdraw:kept", "withdraw:struck"])
        # Somebody must be left on the table, to be champion.
        on_the_table = [each for each, _ in Season(club.league).table]
        if on_the_table != [team] or do in ("reinstate", "withdraw:kept"):
            press(opened(self.phone(), team.url("standing"), do), do=do)
        return None

    def step(self):
        """The first that anyone is asked to take. A coach may leave their money unspent."""
        self.club.league.refresh_from_db()
        season = Season(self.club.league)
        for name in ["organiser", *(team.slug for team in self.rng.sample(self.teams(), len(season.teams)))]:
            for task in tasks(self.club.by(name), season):
                is_spending = task.button in ("Place bids", "Free agents", "Create a team")
                if task.button and not task.is_optional and not is_spending:
                    return self.take(name, task)
        pytest.fail("Nobody has a next step.")

    def take(self, name, task):
        club, route = self.club, resolve(task.url.partition("?")[0])
        if "match" in route.kwargs:
            return self.play(name, Match.objects.get(pk=route.kwargs["match"]), task)
        if route.url_name == "post-match":
            return steps.roll_for_teams(club.by(), teams=[club.team(route.kwargs["team"])])
        if route.url_name == "auction":
            return club.end_auction()
        if route.url_name == "organise":
            return club.found(f"new{len(self.teams())}")
        page = self.phone(name).get(task.url, follow=True)
        if route.url_name == "next-round" and self.is_time_to_end(task):
            assert club.league.url("end-season") in page.text
            page = self.phone().get(club.league.url("end-season"))
        forms = {resolve(form.url).url_name: form for form in reversed(forms_in(page))}
        if route.url_name == "round":
            wanted = ["cancel-round"] if task.title.startswith("Cancel") else []
            wanted += ["pick", "pair-the-rest", "roll-for-teams", "publish"]
        else:
            wanted = ["plan", "next-round", "end-season"]
        if not (found := [forms[each] for each in wanted if each in forms]):
            # Typing in the whole round's scores, which its coaches can do for themselves.
            assert "to come" in task.detail, task
            return club.report(club.round().matches.filter(has_result=False).first())
        if "champion" in found[0].options:
            found[0].type(champion=found[0].options["champion"][0])
        return press(found[0], **self.rng.choice(found[0].buttons))

    def is_time_to_end(self, task):
        if self.method in ("planned", "double", "round_robin", "swiss"):
            return task.button == "Choose what is next"
        return self.club.league.rounds.count() >= OPEN_ENDED_ROUNDS

    def play(self, name, match, task):
        club = self.club
        if task.button == "Check it":
            return disputes.confirm_result(
                club.by(name), match=match, team=club.team(name), seen=match.version
            )
        if match.is_walkover:
            return press(form_in(self.phone(name).get(task.url)))
        club.end_auction()
        if club.game == "grind":
            return club.report(match, self.rng.choice([(1, 0), (0, 2)]), by=name)
        return club.report(match, by=name, winner=self.rng.choice(["home", "away"]))


METHODS = ["planned", "double", "round_robin", "swiss", "picks", "club_night", "by_hand"]
CASES = [
    *((GrindClub, method, seed) for method in METHODS for seed in range(4 if method in METHODS[:4] else 1)),
    *((Club, method, 9) for method in METHODS if method != "double"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "method", "seed"), CASES)
def test_next_steps_end_the_season_and_a_round_robin_has_no_repeat(new_club, kind, method, seed):
    rng, cycles = Random(f"{method}{seed}"), {"planned": 1, "double": 2}.get(method, 0)
    count = rng.randint(3, 4 if kind is Club or method == "double" else 6)
    club = new_club(
        kind=kind,
        teams={f"team{n}": "Humans" for n in range(count)},
        seed=seed,
        pairing=rng.choice(["picks", "round_robin"]) if cycles else method,
        points_bye=rng.choice([0, 2]),
        **{each: rng.choice([True, False]) for each in ("share_byes", "bar_repeats", "table_numbers")},
    )
    walk = RandomSeason(club, rng, method)
    if cycles:
        press(opened(walk.phone(), club.url("plan/"), "cycles").type(cycles=cycles))
    shakes = Counter(rng.choices(range(count * (8 if kind is Club else 5)), k=4))
    for turn in range(300):
        for _ in range(shakes[turn]):
            walk.shake()
        walk.step()
        if club.by().competition.has_ended:
            break
    assert club.league.has_ended

    matches = club.league.matches.exclude(away=None)
    for round in club.league.rounds.all():
        playing = [id for each in round.matches.all() for id in (each.home_id, each.away_id) if id]
        assert 2 <= len(set(playing)) == len(playing)
    if cycles or method == "round_robin":
        met = Counter(frozenset((each.home_id, each.away_id)) for each in matches)
        left = [team.pk for team in walk.teams() if not (team.withdrawal or team.is_house)]
        assert {met[frozenset(pair)] for pair in combinations(left, 2)} <= {cycles or 1}
        never_house = [team.pk for team in walk.teams() if not team.actions.filter(verb="set_house_team")]
        assert max((met[frozenset(pair)] for pair in combinations(never_house, 2)), default=0) <= (
            cycles or 1
        )

"""The real server: what a poll costs it, with nothing new and after a bid."""

import sys
import time
from statistics import median

from league.season.queries.season import Season
from tests.bench.crowd import phones_of
from tests.bench.pages import played
from tests.bench.phones import Phone, seconds_worked, serving_a_copy, sql
from tests.bench.timing import Target, loop
from tests.club import browser


def polls(teams=64, turns=7, in_a_turn=150):
    print("Polling the server…", file=sys.stderr)
    league, campaign = played("dreadball", teams, 2), played("grunt", 4, 1)
    plans, round = phones_of(league), Season(league).round
    auction, organiser = league.url("auction-now"), browser("organiser").cookies["sessionid"].value
    with serving_a_copy() as server:
        phones = [Phone(server, session) for session, *_ in plans]

        def idle(name, path, phone=phones[0]):
            phone.ask("pages", path)

            def turn():
                assert {phone.poll(path).status for _ in range(in_a_turn)} == {204}
                return in_a_turn

            return _cost(name, server, [turn] * turns)

        figures = [
            idle("an auction", auction),
            idle("a league’s home", league.get_absolute_url()),
            idle("a match", round.matches.first().get_absolute_url()),
            idle("a campaign’s home", campaign.get_absolute_url()),
            idle("an organiser’s list of things to do", league.url("desk"), Phone(server, organiser)),
        ]
        sql(server, "UPDATE core_competition SET is_public = FALSE")
        figures.append(idle("an auction that is for members only", auction))
        yield Target("A poll with nothing new", {"L": 0.03}, figures)

        def catch_up():
            assert {phone.poll(auction).status for phone in phones} == {200}
            return len(phones)

        def after_each_bid():
            for phone, (_, bid, *_) in zip(phones[: 2 * turns], plans, strict=False):
                assert phone.ask("bids", league.url("bid"), bid).getheader("Location") == auction
                yield catch_up

        for phone in phones:
            phone.ask("pages", auction)
        phones[0].waits.clear()
        figure = _cost(f"the mean of {len(phones)} phones", server, after_each_bid())
        figure["ms for the first, which draws for all"] = median(phones[0].waits["polls"]) * 1000
        yield Target("A phone catching up after a bid", {"L": 0.15}, [figure])


def _cost(name, server, turns):
    """In the server's processor time. Each turn says how many requests it made, and the loop follows it."""
    worked, asked, units = 0, 0, []
    for turn in turns:
        before = seconds_worked(server)
        asked += turn()
        worked += seconds_worked(server) - before
        start = time.thread_time()
        loop()
        units.append(time.thread_time() - start)
    return {"name": name, "L": worked / asked / median(units)}

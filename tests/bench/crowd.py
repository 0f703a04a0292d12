"""The real server: how soon it starts, and how it holds up while a full hall bids and reports."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from league.core.journal.write import Caller
from league.dreadball.actions.adjust import adjust_holdings
from league.dreadball.actions.bids import changed_by_another, leave_maximums
from league.dreadball.forms.report import ReportForm
from league.dreadball.queries.matches import facts_of
from league.season.models import Team
from league.season.queries.season import Season
from tests.bench.pages import played
from tests.bench.phones import Phone, copied, peak_megabytes, seconds_worked, serving_a_copy, sql
from tests.bench.timing import Target, loop, seconds
from tests.club import account, browser
from tests.processes import serving

EVERY, LOTS = 2, 4
SLOWEST = {"L, slowest 1%": 20}
# More than all the lots will go for, so that no offer is cut.
CASH = 500


def phones_of(league):
    """Each coaches one team, and has a bid and the form that its match's home coach will send.

    The bids go round a few lots, and each is higher than those before it.
    """
    season, phones = Season(league), []
    lots = list(league.lots.filter(closed_by=None)[:LOTS])
    for match in season.matches_in(season.round):
        for team in match.teams.values():
            if short := CASH - team.roster.cash:
                organiser = Caller(account("organiser"), league)
                adjust_holdings(organiser, team=team, cash=short, reason="To bid with")
        form = ReportForm(None, match=match, facts=facts_of(match))
        report = {each.name: each.value() for each in form if each.value() or each.name == "seen"}
        report |= {"winner": "home", "margin": 1, "result_only": "yes"}
        for side, team in match.teams.items():
            name, lot = f"phone-{team.slug}", lots[len(phones) % LOTS]
            league.memberships.get_or_create(user=account(name))
            league.entrants.filter(pk=team.pk).update(coach=account(name))
            if changed_by_another(team.pk):
                number = season.round.number
                leave_maximums(Caller(account(name), league), team=team, round_number=number, maximums={})
            bid = {"lot": lot.pk, "team": team.pk, "amount": lot.opening + 1 + len(phones) // LOTS}
            session = browser(name).cookies["sessionid"].value
            phones.append((session, bid, match.url("report"), report if side == "home" else None))
    return phones


def server(phones=128, polls=12):
    print("Starting the server…", file=sys.stderr)
    league = played("dreadball", phones, 2)
    yield _start()
    yield from _night(league, polls)


def _start():
    starts = []
    with copied() as data:
        for _ in range(6):
            start = time.perf_counter()
            with serving(data) as running:
                assert "Touchline" in Phone(running).ask("pages", "/").text
                starts.append(time.perf_counter() - start)
    figure = {"name": "until the home page is answered", "s": median(starts[1:])}
    return Target("A warm start", {"s": 2}, [figure])


def _night(league, polls):
    """All follow the auction, while one bids each second. Then the rest bid together, and it is settled."""
    plans, auction, taken = phones_of(league), league.url("auction-now"), []
    bids, number = [bid for _, bid, *_ in plans], Season(league).round.number
    sealed, organiser = _sealed_bids(league, bids), browser("organiser").cookies["sessionid"].value
    with serving_a_copy() as running, ThreadPoolExecutor(len(plans)) as pool:
        phones = [Phone(running, session) for session, *_ in plans]
        places, early = range(len(phones)), min(polls * EVERY, len(phones) // 2)

        def bid(place):
            # A refusal leads back with what was typed.
            if phones[place].post("bids", league.url("bid"), bids[place]) == auction:
                taken.append(bids[place])

        def follow(place):
            start, offset = time.perf_counter(), place * 37 % len(phones) / len(phones)
            moments = [(EVERY * (poll + offset), False) for poll in range(polls)]
            for at, is_a_bid in sorted(moments + [(place, True)] * (place < early)):
                time.sleep(max(0, start + at - time.perf_counter()))
                bid(place) if is_a_bid else phones[place].poll(auction)

        def report(place):
            *_, url, sent = plans[place]
            phones[place].ask("pages", url)
            phones[place].post("reports", url, sent)

        for phone in phones:
            phone.ask("pages", auction)
        figures = _timed(running, phones, lambda: list(pool.map(follow, places)))
        yield Target(f"{len(phones)} phones follow an auction, with a bid each second", SLOWEST, figures)
        list(pool.map(bid, places[early:]))
        Phone(running, organiser).post("settling", league.url("settle-auction", number), {"do": "settle"})
        _check_bids(running, league, bids, taken)
        _check_sales(running, league, taken, sealed)
        list(pool.map(report, places[::2]))
        unplayed = "SELECT id FROM season_match WHERE competition_id = ? AND NOT has_result"
        assert not sql(running, unplayed, league.pk)
        name = f"{len(taken)} bids taken, none lost, every sale right"
        figure = {"name": name, "MB": peak_megabytes(running)}
    yield Target("The server’s peak memory, after all bid at once and half report", {"MB": 200}, [figure])


def _timed(server, phones, do):
    for phone in phones:
        phone.waits.clear()
    units, worked = [seconds(loop) for _ in range(5)], seconds_worked(server)
    taken = seconds(do)
    busy = (seconds_worked(server) - worked) / taken
    unit, figures = median(units + [seconds(loop) for _ in range(5)]), []
    kinds = {"polls": ["polls"], "requests of any kind": ["polls", "bids", "pages"]}
    for name, these in kinds.items():
        waits = sorted(wait / unit for phone in phones for kind in these for wait in phone.waits[kind])
        slowest = {"L, slowest 1%": waits[len(waits) * 99 // 100], "L, worst": waits[-1]}
        figures.append(
            {"name": f"{len(waits):,} {name}", **slowest, "L, median": median(waits), "cores": busy}
        )
    return figures


def _sealed_bids(league, bids):
    """The last two phones leave one for the first lot, above every open bid. The demo's no longer count."""
    lot, number = league.lots.get(pk=bids[0]["lot"]), Season(league).round.number
    most = {bid["team"]: lot.opening + len(bids) + 5 * n for n, bid in enumerate(bids[-2:])}
    for team in Team.objects.filter(pk__in=most):
        leave_maximums(
            Caller(team.coach, league), team=team, round_number=number, maximums={lot.mvp: most[team.pk]}
        )
    return [{"lot": lot.pk, "team": team, "amount": amount} for team, amount in most.items()]


def _check_bids(server, league, sent, taken):
    """Each that was taken is on its lot, and each that was refused had been beaten."""
    stored = """
        SELECT lot.id, bid.value ->> 'team', bid.value ->> 'amount'
        FROM dreadball_lot AS lot, json_each(lot.open_bids) AS bid WHERE competition_id = ?"""
    assert sorted(sql(server, stored, league.pk)) == sorted(tuple(each.values()) for each in taken)
    for bid in sent:
        assert any(each["lot"] == bid["lot"] and each["amount"] >= bid["amount"] for each in taken), bid


def _check_sales(server, league, taken, sealed):
    """The best offer wins, and pays 1mc more than the next, but never less than it bid openly."""
    for lot in league.lots.filter(closed_by=None):
        said = {each["team"]: each["amount"] for each in taken if each["lot"] == lot.pk}
        offers = dict(said)
        for each in sealed:
            if each["lot"] == lot.pk:
                offers[each["team"]] = max(each["amount"], offers.get(each["team"], 0))
        sale = "SELECT buyer_id, from_bonus + from_cash FROM dreadball_lot WHERE id = ? AND closed_by_id"
        ((buyer, price),) = sql(server, sale, lot.pk)
        best, second, *_ = sorted([*offers.values(), 0, 0], reverse=True)
        assert offers.get(buyer, 0) == best, lot
        assert price == min(best, max(lot.opening, second + 1, said.get(buyer, 0))), lot

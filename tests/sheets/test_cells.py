import random
from contextlib import suppress
from datetime import date

import pytest

from league.sheets.files.cells import DayOrMonth, days, plain, whole_number, yes_or_no
from rules.refusal import Refusal

NUMBERS = {
    14: ["14", "14mc", " 14 MC ", "14\xa0mc", "014", "１４"],
    6: ["+6", "+ 6", "'+6"],
    -7: ["-7", "−7", "–7", "'-7", "-7.00"],
    3: ["3.0", "3,0", "#3"],
    0: ["0", "-0", "0.000"],
    1000: ["1 000", "1\u202f000", "1000.000"],
}


@pytest.mark.parametrize(("text", "number"), [(text, n) for n, texts in NUMBERS.items() for text in texts])
def test_whole_numbers(text, number):
    assert whole_number(text) == number


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (
            ["3.5", "3,50", "x", "1 2", "3-1", "1e3", "1_0", "--1", "2²", "½", "#REF!", "9" * 5000],
            "not a whole",
        ),
        (["1.234", "1,000", "1.000"], "thousands or a decimal"),
        (["1000000000"], "too large"),
        (["", " "], "empty"),
    ],
)
def test_what_is_not_a_whole_number(texts, cause):
    for text in texts:
        with pytest.raises(Refusal, match=cause) as refusal:
            whole_number(text)
        assert len(str(refusal.value)) < 150


def test_yes_or_no():
    assert all(map(yes_or_no, ["Yes", "y", "TRUE", "1", "X", "✓", "✔️", "SD", "Sudden  death"]))
    assert not any(map(yes_or_no, ["No", "n", "FALSE", "0", "", " ", "–"]))
    with pytest.raises(Refusal, match="“maybe” is neither yes nor no"):
        yes_or_no("maybe")


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2026-01-15",
            "2026-01-15 19:30",
            "2026-01-15T19:30:00.5+01:00",
            "2026-01-15T19:30:00Z",
            "2026/1/15",
        ),
        *("20260115", "15/01/2026", "15.1.26", "15. 1. 2026", "1/15/2026", "1/15/26 7:30 PM", "15 Jan 2026"),
        *("Thu 15th January 2026", "Thursday, the 15th of January, 2026 at 7.30pm", "January 15, 2026"),
        *("15-Jan-26", "15JAN2026", "Jan. 15 ’26", "2026-Jan-15", "46037", "46037.8125", "'2026-01-15"),
    ],
)
def test_the_spellings_of_a_day(text):
    assert days([text]) == [date(2026, 1, 15)]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["15/01", "15 Jan", "Jan 15th"], "needs a day, a month and a year"),
        (["1999-12-31", "2200-01-01", "15/1/99", "12345"], "years 2000 to 2199"),
        (["2026-02-29", "31/31/2026", "31 April 2026", "0/0/26"], "not a day in the calendar"),
        (["soon", "", "3", "2026", "Jan 2026", "1/2/3", "15 Ju 2026", "19:30", "1" * 5000], "not a date"),
    ],
)
def test_what_is_not_a_day(texts, cause):
    for found in days(texts):
        assert type(found) is Refusal
        assert cause in str(found)


def test_the_column_or_the_caller_settles_day_or_month():
    assert days(["1/2/2026", "13/2/2026"])[0] == days(["1/2/2026"], order="day-first")[0] == date(2026, 2, 1)
    assert (
        days(["1/2/2026", "2/13/2026"])[0] == days(["1/2/2026"], order="month-first")[0] == date(2026, 1, 2)
    )
    assert "not a date with the month first" in str(days(["13/2/2026"], order="month-first")[0])


def test_a_day_that_reads_both_ways_names_both():
    doubt, same, iso, _ = days(["1/2/2026", "3/3/2026", "2026-02-13", "31/2/2026"])
    assert isinstance(doubt, DayOrMonth)
    assert str(doubt) == "“1/2/2026” could be 1 February 2026 or 2 January 2026."
    assert (same, iso) == (date(2026, 3, 3), date(2026, 2, 13))


def test_a_column_that_mixes_the_orders_is_refused():
    for found in days(["13/1/2026", "1/14/2026", "1/2/2026"]):
        assert type(found) is Refusal
        assert "“13/1/2026”, and with the month first, such as “1/14/2026”" in str(found)


def test_names_compare_plainly():
    assert plain(" ZOE\u200b\u0308’S\xa0 “Ｓtraße” –\tCo\ufeff") == 'zoë\'s "strasse" - co'
    assert plain("Zoe´s") == plain("zoe's") != plain("Zoë's")


def test_any_text_gives_a_value_or_a_refusal():
    rng = random.Random(7)
    pieces = [*"0123/-., :'#+t²٣", "12", "31", "2026", "0000", "jan", "sat", "th", "mc", "pm"]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(8))) for _ in range(5_000)]
    assert {type(days([text])[0]) for text in texts} <= {date, Refusal, DayOrMonth}
    for text in texts:
        assert plain(plain(text)) == plain(text)
        with suppress(Refusal):
            assert abs(whole_number(text)) < 10**9

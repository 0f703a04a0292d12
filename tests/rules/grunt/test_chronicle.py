import re
from dataclasses import replace
from random import Random
from uuid import uuid4

import pytest

from rules.grunt.army import Unit
from rules.grunt.chronicle import Host, tell_battle, tell_shift
from rules.grunt.handicap import Force
from rules.grunt.kills import Kill
from rules.grunt.report import Account, Report, Tally
from rules.grunt.settings import VICTIMS

SEEDS = [str(n) for n in range(40)]


def unit(name, rank):
    return Unit(id=uuid4(), name=name, rank=rank, attack=3, defense=3, hit_points=3, movement=3)


ROOK, WREN, PIKE = unit("Rook", "Leader"), unit("Wren", "General"), unit("Pike", "General")
ASH, ELM, YEW = unit("Ash", "Leader"), unit("Elm", "General"), unit("Yew", "General")
OURS, THEIRS = ([unit(f"Grunt {n}", "Grunt") for n in range(20)] for _ in range(2))
SOLDIERS, LENT = [unit(f"Soldier {n}", "Soldier") for n in range(1, 8)], unit("Extra General 1", "General")
FORCES = {
    "home": Force(name="", worth=0, money=0, units=(ROOK, WREN, PIKE, *OURS), extras=(LENT,)),
    "away": Force(name="", worth=0, money=0, units=(ASH, ELM, YEW, *SOLDIERS, *THEIRS)),
}
COMETS, DOGS = Host(name="Comets", worth=400), Host(name="Dogs", worth=400)


def told(*, dead=(), kills=(), logged=(), ending="agreed", turns=5, home=COMETS, away=DOGS, seed="0"):
    """`kills` are a unit and its tally."""
    accounts = {
        side: Account(
            fallen=tuple(each.id for each in dead if each in (*force.units, *force.extras)),
            tallies={each.id: Tally(kills=tally) for each, tally in kills if each in force.units},
        )
        for side, force in FORCES.items()
    }
    report = Report(
        ending=ending, winner=None if ending == "draw" else "home", turns=turns, accounts=accounts
    )
    log = [Kill(victim=victim.id, killer=killer.id) for victim, killer in logged]
    return " ".join(tell_battle(report, FORCES, {"home": home, "away": away}, logged=log, seed=seed))


def every_wording(**facts):
    return {told(seed=seed, **facts) for seed in SEEDS}


def test_a_battle_is_told_from_its_facts():
    text = every_wording(
        ending="castle",
        dead=[ASH, ELM, *THEIRS[:3], OURS[0], LENT],
        kills=[(WREN, (2, 0, 0, 1)), (PIKE, (0, 0, 1, 0))],
        home=replace(COMETS, worth=300, levels={WREN.id: 3, PIKE.id: 2}),
        away=replace(DOGS, kingdom="Thornwood", is_put_out=True),
    )
    for sentence in (
        "Comets took the castle of Dogs after five turns of fighting, and conquered Thornwood.",
        "The victors had been the weaker army, worth 300 against 400.",
        "That put Dogs out of the campaign.",
        "Ash, the Leader of Dogs, fell to Wren of Comets.",
        "Wren of Comets slew Ash, the Leader of Dogs.",
        "Dogs lost Elm to Pike of Comets. They also lost three Grunts.",
        "Comets lost a Grunt and a figure from the handicap.",
        "Wren of Comets stood out, killing a Leader and two Grunts.",
        "For Comets, Wren rose to level 3, and Pike to level 2.",
    ):
        assert any(sentence in each for each in text), sentence
    assert len(text) > len(SEEDS) * 0.9


@pytest.mark.parametrize(
    ("kills", "logged", "fates"),
    [
        ([(WREN, (0, 0, 2, 0))], [], "Elm and Yew to Wren of Comets."),
        ([(WREN, (0, 0, 1, 0))], [], None),
        ([(WREN, (0, 0, 1, 0)), (PIKE, (0, 0, 1, 0))], [], None),
        (
            [(WREN, (0, 0, 1, 0)), (PIKE, (0, 0, 1, 0))],
            [(YEW, WREN)],
            "Elm to Pike of Comets, and Yew to Wren.",
        ),
        ([(WREN, (0, 0, 1, 0))], [(ELM, OURS[0])], "Elm to a Grunt of Comets, and Yew to Wren."),
        ([], [(ELM, LENT)], "Elm to a borrowed General of Comets."),
        # The report has been corrected, and the log has not.
        ([(PIKE, (0, 0, 2, 0))], [(ELM, WREN), (YEW, OURS[0])], "Elm and Yew to Pike of Comets."),
        ([(WREN, (0, 0, 1, 0))], [(ELM, WREN), (YEW, WREN)], None),
    ],
)
def test_a_killer_is_named_only_where_there_is_no_doubt(kills, logged, fates):
    for text in every_wording(dead=[ELM, YEW], kills=kills, logged=logged):
        sentences = re.findall(r"(?:Elm|Yew)[^.]* to [^.]*\.", text.replace(" of Dogs fell", ""))
        assert sentences == ([fates] if fates else [])


def test_kills_that_are_told_by_name_are_not_counted_again():
    for text in every_wording(dead=[ASH, ELM], kills=[(WREN, (0, 0, 1, 1))]):
        assert (text.count("Wren"), "a General" in text) == (2, False)


def test_long_lists_are_counted():
    assert any(
        "Dogs lost Elm, Yew, Soldier 1, six more Soldiers and 20 Grunts." in each
        for each in every_wording(dead=[ELM, YEW, *SOLDIERS, *THEIRS])
    )
    risen = replace(DOGS, levels={each.id: 2 for each in SOLDIERS})
    assert "Soldier 1, Soldier 2 and Soldier 3 rose to level 2, and four others rose too." in told(away=risen)


@pytest.mark.parametrize(
    ("host", "said"),
    [
        (replace(COMETS, worth=361, before=["won", "lost", "won"]), None),
        (replace(COMETS, worth=500, before=["lost"]), None),
        (replace(COMETS, worth=360), "360"),
        (replace(COMETS, before=["lost", "won", "won"]), "three"),
        (replace(COMETS, before=["lost", "drawn"]), "two battles without"),
        (replace(COMETS, before=["lost"], lost_last_meeting=True), "last met"),
    ],
)
def test_an_upset_or_a_run_is_told_only_if_there_was_one(host, said):
    for text in every_wording(home=host):
        _, *between, _ = text.split(". ")
        assert [said in each for each in between] == ([True] if said else [])


def test_any_names_and_counts_make_whole_sentences():
    rng = Random(1)
    for seed in map(str, range(300)):
        names = rng.sample(["de Vere", "Orcs Ltd.", "{winner}", "Waaagh!", "ßigs", "100%"], 2)
        everyone = [each for force in FORCES.values() for each in (*force.units, *force.extras)]
        dead = rng.sample(everyone, rng.choice([0, 1, 2, 6, 40]))
        kills = [
            (
                WREN,
                tuple(
                    sum(each.rank == rank and each in dead for each in FORCES["away"].units)
                    for rank in VICTIMS
                ),
            )
        ]
        home, away = (
            Host(
                name=name,
                worth=rng.choice([300, 400]),
                kingdom=rng.choice(["", "the Peaks"]),
                levels={
                    each.id: rng.randint(2, 3)
                    for each in rng.sample([ROOK, PIKE, *SOLDIERS], rng.randint(0, 9))
                },
            )
            for name in names
        )
        ending = rng.choice(["castle", "surrender", "agreed", "draw"])
        text = told(
            dead=dead,
            kills=kills,
            ending=ending,
            turns=rng.choice([1, 2, 40]),
            home=home,
            away=away,
            seed=seed,
        )
        assert all(name in text for name in names)
        assert not re.search(
            r"[.,!]\.|,,|  |\b(a|one|1) (more )?(Grunt|Soldier|General|turn|other|figure)s\b", text
        ), text
        for name in (*names, "the Peaks"):
            text = text.replace(name, "Name")
        assert not re.search(r"(^|\. )[a-z]|[{}]|De Vere|The Peaks", text), text


def test_a_shift_names_its_neighbours_unless_they_are_many():
    pairs = [("Ashfell", "Greyvale"), ("Saltmere", "the Peaks")]
    first = tell_shift(1, neighbours=pairs, resting=["Kings"])
    assert re.fullmatch(
        r"The kingdoms shifted for the first time\. Ashfell .+ beside Greyvale, "
        r"and Saltmere beside the Peaks\. .*Kings.* rested\.",
        first,
    )
    assert "Six pairs of them" in tell_shift(2, neighbours=pairs * 3, resting=[])
    assert len({tell_shift(n, neighbours=pairs, resting=[]) for n in range(1, 13)}) == 12

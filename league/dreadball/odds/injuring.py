"""Slams, stomps and throws at a player, which go through to an injury."""

from league.core.game.odds import THEIR, Answer, FacesField, number, tick
from league.dreadball.odds.opposed import DiceAndStat, OpposedForm, SlambackForm
from league.dreadball.odds.parts import injury_bars, stat_field, tell_hits
from rules import words
from rules.dreadball import odds
from rules.refusal import Refusal


class InjuryForm(OpposedForm):
    their_armour = stat_field("Their Armour")
    their_tough = tick("They have Can’t Feel a Thing")
    their_recovers = tick("They have Quick Recovery")
    pacifist = tick("You are a Pacifist")
    armour_rolled = FacesField("Their armour check, after a double")

    @property
    def slams_back(self) -> bool:
        return False

    def refuse_a_pacifist(self, deed: str) -> None:
        if self.cleaned_data["pacifist"]:
            raise Refusal(f"A Pacifist never {deed}.")

    def armour_of(self, prefix: str) -> tuple[int, int, int]:
        """Its dice, its stat and its free successes."""
        role, stat, tough = (self.cleaned_data[prefix + name] for name in ("role", "armour", "tough"))
        return odds.size(odds.pool(odds.ARMOUR, role=role)), stat, int(tough)

    def answer(self) -> Answer:
        blow = super().answer()
        ours, theirs = (odds.successes(odds.size(dice), stat) for dice, stat in self.pools())
        hurt = {}
        for prefix, winner, loser in ((THEIR, ours, theirs), ("", theirs, ours))[: 1 + self.slams_back]:
            dice, stat, free = self.armour_of(prefix)
            hits = odds.injuries(winner, loser, odds.successes(dice, stat), free=free)
            hurt[prefix] = odds.after_recovery(hits, quickly=self.cleaned_data[prefix + "recovers"])
            whose = "Their" if prefix else "Your"
            blow.charts[f"What it does to {'them' if prefix else 'you'}"] = injury_bars(hurt[prefix])
            blow.working.append(
                f"{whose} armour check: {words.dice(dice)} at {stat}+{', and a free success' * free}."
            )
        chances = {"you win": blow.chances["you win"], "double": blow.chances["with a double"]}
        chances |= {"hurt them": sum(hurt[THEIR][1:]), "kill them": hurt[THEIR][-1]}
        return Answer(blow.working, chances, blow.charts, f"{blow.outcome} {self.injury()}".strip())

    def injury(self) -> str:
        got = self.got()
        if not got or not odds.doubles(max(got), min(got)) or (got[1] > got[0] and not self.slams_back):
            return ""
        dice, stat, free = self.armour_of(loser := THEIR if got[0] > got[1] else "")
        if not (faces := self.cleaned_data["armour_rolled"]):
            return f"Now the armour check: {words.dice(dice)} at {stat}+."
        return tell_hits(
            odds.hits(max(got), min(got), odds.count_successes(faces, dice=dice, stat=stat) + free),
            recovers=self.cleaned_data[loser + "recovers"],
        )


class SlamForm(InjuryForm, SlambackForm):
    title = "Slam"
    strength = stat_field("Strength")
    armour = stat_field("Armour")
    moved = tick("You moved up to them")
    tough = tick("You have Can’t Feel a Thing")
    their_grizzled = tick("They are Grizzled")
    their_fluid = tick("They have Mind Like Water")
    recovers = tick("You have Quick Recovery")
    armour_rolled = FacesField("The loser’s armour check, after a double")
    field_order = [
        *("role", "their_role", "strength", "their_strength", "armour", "their_armour"),
        *("reply", "their_speed", "threats", "their_threats", "coaching", "their_coaching"),
        *("moved", "is_down", "tough", "their_tough", "their_grizzled", "their_fluid"),
        *("their_weaves", "recovers", "their_recovers", "pacifist", "their_pacifist"),
    ]

    @property
    def is_fluid(self) -> bool:
        return bool(self.cleaned_data["their_fluid"] and not self.cleaned_data["their_pacifist"])

    @property
    def slams_back(self) -> bool:
        return self.cleaned_data["reply"] == "slam" or self.is_fluid

    def pools(self) -> list[DiceAndStat]:
        data = self.cleaned_data
        self.refuse_a_pacifist("slams")
        ours = self.pool_of(
            "", odds.SLAM, {"for moving up": int(data["moved"]), "against Grizzled": -data["their_grizzled"]}
        )
        if self.is_fluid:
            return [ours, ({"to start": odds.size(ours[0])}, data["their_speed"])]
        return [ours, self.their_reply()]


class StompForm(InjuryForm):
    title = "Stomp"
    about = (
        "A slam at a player who is down, and can only dodge. It takes a double to hurt them: a plain win "
        "does nothing. We take it that Grizzled counts, as against any slam. It is a foul, and these "
        f"chances leave out the referee check. {OpposedForm.about}"
    )
    strength = stat_field("Strength")
    runs_in = tick("You have Does This Hurt?")
    moved = tick("You moved up to them, which needs that ability")
    their_grizzled = tick("They are Grizzled")
    their_rolls_away = tick("They have Roll")
    field_order = [
        *("role", "their_role", "strength", "their_speed", "threats", "their_threats"),
        *("coaching", "their_coaching", "their_armour", "runs_in", "moved", "their_rolls_away"),
        *("their_tough", "their_grizzled", "their_weaves", "their_recovers", "pacifist"),
    ]

    @property
    def they_double_any_win(self) -> bool:
        return bool(self.cleaned_data["their_rolls_away"])

    def pools(self) -> list[DiceAndStat]:
        data = self.cleaned_data
        self.refuse_a_pacifist("stomps")
        if data["moved"] and not data["runs_in"]:
            raise Refusal("Only a player with Does This Hurt? may move before stomping.")
        others = {"for moving up": int(data["moved"]), "against Grizzled": -data["their_grizzled"]}
        return [self.pool_of("", odds.STOMP, others), self.dodge(is_down=True)]


class ThrowAtPlayerForm(InjuryForm):
    title = "Throw at a player"
    about = (
        "A win pushes them back, and a double knocks them down too. We could not source a throw at a player "
        f"who is already down. {OpposedForm.about}"
    )
    skill = stat_field("Skill")
    hexes = number("Hexes", 3, 9, least=1)
    moved = tick("You moved first")
    from_behind = tick("You are outside their front arc")
    field_order = [
        *("role", "their_role", "skill", "their_speed", "hexes", "their_armour"),
        *("threats", "their_threats", "coaching", "their_coaching", "moved", "from_behind"),
        *("their_tough", "their_weaves", "their_recovers", "pacifist"),
    ]

    def pools(self) -> list[DiceAndStat]:
        data = self.cleaned_data
        self.refuse_a_pacifist("throws at a player")
        ours = self.pool_of(
            "", odds.THROW, {"for moving": -data["moved"]}, base=odds.throw_dice(data["hexes"])
        )
        if data["from_behind"]:
            return [ours, ({"to start": 0}, data["their_speed"])]
        return [ours, self.dodge(is_down=False)]

    def working(self) -> list[str]:
        ours, theirs = super().working()
        unseen = "They cannot dodge a throw from behind, so any success is a double."
        return [ours, unseen if self.cleaned_data["from_behind"] else theirs]

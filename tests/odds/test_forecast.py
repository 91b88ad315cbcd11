"""The forecast, against a plain loop that plays the same fight through the real rules."""

import random
from collections import Counter
from statistics import fmean, pvariance

import pytest
from msgspec.structs import replace

from woundmark import ASPECT, DAGGERHEART, BadInput, NotAllowed, OverLimit, RandomDice, Sheet, odds
from woundmark.rules.note import Note

DH = DAGGERHEART


class Fight:
    """A seat in the rotation is a list: one creature, or a pack of Minions. The fallen are taken out of it."""

    def __init__(self, creatures, rules, targeting, seed):
        self.rules, self.targeting, self.random, self.dice = rules, targeting, random.Random(seed), RandomDice(seed)
        seats = {}
        for c in creatures:
            seats.setdefault(c.name.rstrip(" 0123456789") if c.minion else c.name, []).append(replace(c, auto=True))
        self.party = [seat for seat in seats.values() if not seat[0].adversary]
        self.foes = [seat for seat in seats.values() if seat[0].adversary]
        self.latest, self.made = {creature.name: creature for creature in creatures}, Counter()

    @property
    def goes_on(self):
        return any(self.party) and any(self.foes)

    def act(self, seat):
        """Returns the first swing."""
        actor = seat[0]
        attack = actor.attacks[self.made[id(seat)] % len(actor.attacks)]
        self.made[id(seat)] += 1
        enemies = [other for other in (self.party if actor.adversary else self.foes) if other]
        if actor.adversary and self.targeting == "spread":
            self.random.shuffle(enemies)
        swings = []
        for enemy in enemies[: attack.targets]:
            swings.append(
                self.rules.attack(actor, enemy[0], using=attack.name or None, group=len(seat), dice=self.dice)
            )
            if hit := swings[-1].verdicts[0].hit:
                outcome = self.rules.deliver(hit, enemy[0], dice=self.dice)
                self.latest[enemy[0].name] = enemy[0] = outcome.target
                if not outcome.target.hp.left:
                    del enemy[: 1 + outcome.extra_minions]
        return swings[0]

    def rounds(self):
        while self.goes_on:
            for seat in self.party + self.foes:
                if seat and self.goes_on:
                    self.act(seat)

    def spotlight(self, fear):
        character = foe = -1
        while self.goes_on:
            character = following(character, self.party)
            swing = self.act(self.party[character])
            fear = min(12, fear + swing.check.fear)
            if swing.verdicts[0].hit and not swing.check.fear:
                continue
            actions, free = [seat[0].relentless if seat else 0 for seat in self.foes], True
            while self.goes_on and any(actions) and (free or fear):
                fear, free, foe = fear - (not free), False, following(foe, actions)
                actions[foe] -= 1
                self.act(self.foes[foe])


def following(last, able):
    return next(place % len(able) for place in range(last + 1, last + 1 + len(able)) if able[place % len(able)])


def character(name, attack="1d8+2 phy, +2 to hit", **numbers):
    return DH.character(
        name, attack=attack, **{"hp": 4, "armor_slots": 1, "evasion": 10, "thresholds": "5/9"} | numbers
    )


def adversary(name, attack="1d8+2 phy, +2 to hit", **numbers):
    return DH.adversary(name, attack=attack, **{"hp": 4, "evasion": 12, "thresholds": "6/11"} | numbers)


def rat(number):
    return DH.adversary(f"Rat {number}", minion=4, evasion=11, attack="2 phy, +1 to hit")


PARTY = [
    character("Ann", stress=1, features=["get-back-up"]),
    DH.mark(character("Bo", "1d6+2 mag, +1 to hit", hp=5, features=["rune-ward"]), 2).target,
]
SWEEPER = character("Cy", "1d6+1 phy, +0 to hit, 2 targets", hp=2, extra_attacks=["Bolt: 1d12 mag"])
SCENES = {
    "packs and hordes": (DH, [*PARTY, rat(1), adversary("Bats", "1d6+6 phy", horde="1d2"), rat(2), rat(3), rat(4)]),
    "a solo": (
        DH,
        [
            *PARTY,
            SWEEPER,
            adversary("Imp", "3 mag, direct", hp=2, resist=["physical"]),
            adversary("Wyrm", relentless=3, extra_attacks=["Tail: 1d6 phy, 2 targets, destroys a slot"]),
        ],
    ),
    "aspect": (
        ASPECT,
        [
            ASPECT.character("Kara", armor="light", hp=3, evasion=6, attack="3d4+1d8 slashing"),
            ASPECT.character("Lin", hp=3, evasion=7, attack="2d4+1d6 fire", resist=["cold"]),
            ASPECT.adversary("Troll", evasion=7, thresholds="5/9", vulnerable_to=["fire"], attack="3d4+1d6 cold"),
            ASPECT.adversary("Wolf", hp=2, evasion=6, attack="2d4+1d8 piercing, 2 targets"),
        ],
    ),
}


@pytest.mark.parametrize("targeting", ["spread", "focus"])
@pytest.mark.parametrize(
    ("scene", "turns"), [(scene, turns) for scene, (rules, _) in SCENES.items() for turns in rules.turns]
)
def test_it_agrees_with_a_plain_loop(scene, turns, targeting, fights=700):
    rules, creatures = SCENES[scene]
    party, samples = [creature for creature in creatures if not creature.adversary], []
    for seed in range(fights):
        fight = Fight(creatures, rules, targeting, seed)
        fight.rounds() if turns == "rounds" else fight.spotlight(fear=len(party))
        sample = [any(fight.party), not all(fight.party)]
        for before, after in ((each, fight.latest[each.name]) for each in party):
            sample += [not after.hp.left, before.hp.left - after.hp.left, before.armor.left - after.armor.left]
        samples.append(sample)
    found = odds.forecast(creatures, rules, turns=turns, targeting=targeting, seed=1)
    figures = [found.win, found.any_drop, *(n for c in found.characters for n in (c.drop, c.hp_lost, c.slots_lost))]
    for figure, values in zip(figures, zip(*samples, strict=True), strict=True):
        assert figure == pytest.approx(fmean(values), abs=3.5 * (pvariance(values) / fights) ** 0.5 + 8 / fights)


@pytest.mark.parametrize(("fear", "relentless", "blows"), [(0, 3, 1), (1, 3, 2), (12, 3, 3), (12, 1, 1)])
def test_fear_buys_actions_up_to_relentless(fear, relentless, blows):
    """Kit hits only with doubles, and then wins. The Ogre's first turn drops Kit if it has enough blows."""
    kit = character("Kit", "9, -50 to hit", hp=blows, armor_slots=0)
    ogre = adversary("Ogre", "1, +50 to hit", hp=1, relentless=relentless)
    assert odds.forecast([kit, ogre], DH, fear=fear, seed=1).win == pytest.approx(1 / 12, abs=0.004)


def test_an_attack_that_destroys_a_slot_fells_a_minion_even_with_no_damage():
    rats = [DH.edit(rat(number), Sheet(immune=["physical"])) for number in (1, 2)]
    kit = character("Kit", "1 phy, +50 to hit, destroys a slot", immune=["physical"])
    assert odds.forecast([kit, *rats], DH, fights=100).win == 1


def test_a_seed_repeats_and_is_always_reported():
    creatures = SCENES["a solo"][1]
    first = odds.forecast(creatures, DH, fights=2000)
    assert odds.forecast(creatures, DH, fights=2000, seed=first.seed) == first
    assert odds.forecast(creatures, DH, fights=2000, seed=first.seed + 1).characters != first.characters


@pytest.mark.parametrize("turns", DH.turns)
def test_a_fight_that_cannot_end_is_reported(turns):
    ghost = adversary("Ghost", "9 mag", immune=["physical"])
    with pytest.raises(NotAllowed, match="does not end"):
        odds.forecast([character("Ann", immune=["magic"]), ghost], DH, turns=turns)
    # Only Bo can hurt the Ghost, and only Bo can be hurt.
    party = [character("Ann", immune=["magic"]), character("Bo", "9 mag")]
    found = odds.forecast([*party, ghost], DH, turns=turns, fights=600, seed=1)
    assert 0.02 < found.unfinished == pytest.approx(1 - found.win)
    assert "had not ended" in found.headline


def test_a_sample_claims_no_certainty():
    creatures = [character("Ann", "9, +50 to hit"), adversary("Moth", "0", hp=1)]
    found = odds.forecast(creatures, DH, seed=1)
    assert (found.win, found.any_drop, found.margin > 0) == (1, 0, True)
    assert "wins >99.9% of fights, and someone drops in <0.1%" in found.headline
    assert (
        "wins >74.1% of fights, and someone drops in <25.9%" in odds.forecast(creatures, DH, fights=10, seed=1).headline
    )


def test_attacks_that_exist_only_as_text_are_admitted():
    ogre = DH.edit(adversary("Ogre"), Sheet(notes=[Note("Stomp", "Everyone near takes 2d6 physical damage.")]))
    found = odds.forecast([*PARTY, ogre], DH, fights=100)
    assert "standard attacks only" in found.headline
    assert "--extra-attack" in found.headline
    assert "Not applied for Ogre: Stomp." in found.assumptions


def test_progress_can_stop_it():
    def stop(done):
        if done > 1000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        odds.forecast([*PARTY, adversary("Ogre")], DH, fights=10**8, progress=stop)


def test_refusals():
    with pytest.raises(NotAllowed, match="standing adversary"):
        odds.forecast([*PARTY, replace(adversary("Ogre"), benched=True)], DH)
    with pytest.raises(NotAllowed, match="an attack for Cow"):
        odds.forecast([*PARTY, DH.adversary("Cow", hp=1)], DH)
    with pytest.raises(BadInput, match="Fear counts only"):
        odds.forecast([*PARTY, adversary("Ogre")], DH, turns="rounds", fear=2)
    tank = character("Tank", hp=12, armor_slots=12, stress=12, hope=6, features=["scales", "rune-ward"])
    with pytest.raises(OverLimit, match="too large"):
        odds.forecast([tank, *(adversary(f"Imp {n}", f"1d6+{n} phy") for n in range(150))], DH)

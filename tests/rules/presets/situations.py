"""Short scenes that between them give every preset a chance to play. The hero is Hero, with Pal against Foe and Mob."""

from contextlib import suppress
from functools import cache

from msgspec.structs import replace

from tests.rules.presets.stage import RULES, Loaded, Stage
from woundmark import WoundmarkError
from woundmark.rules import Overrule, Pick
from woundmark.rules.model.amounts import TRAITS

FOE = RULES.adversary("Foe", hp=40, stress=9, thresholds="12/24", difficulty=12, attack="2d8+4 phy, melee", to_hit=1)
MOB = RULES.adversary("Mob", hp=1, stress=9, thresholds="12/24", difficulty=12, attack="2d8+4 mag, far", to_hit=1)
PAL = RULES.character(
    "Pal", hp=12, armor="leather", evasion=12, attack="1d8 phy", to_hit=1, features=["Fireball"], spellcast="knowledge"
)
# The presets that only change another, and what they need beside them.
NEEDS = {
    "Unarmored": "Bare Bones",
    "Virtuoso": "Relaxing Song",
    "Devout": "Sparing Touch",
    "Reliable Backup": "Contacts Everywhere",
    "Elemental Aura": "Elemental Incarnation",
    "Elemental Dominion": "Elemental Incarnation",
    "Elusive Predator": "Ranger's Focus",
    "Apex Predator": "Ranger's Focus",
    "Epic Poetry": "Rally",
    "Defender": "Pack Predator",
    "Legendary Beast": "Pack Predator",
    "Mythic Beast": "Pack Predator",
    "Vexing Malison": "Hex",
    "Ire of Pale Light": "Hex",
    "Power of the Gods": "Wings of Light",
    **{
        preset.name: holder
        for preset in RULES.book.presets.values()
        for holder in ("Favor", "Focus", "Toxic Concoctions")
        if f'"{holder}" token' in preset.line
    },
    **{preset.name: preset.of for preset in RULES.book.presets.values() if preset.group == "form feature"},
}


@cache
def hero(weapon="Mace", armor="leather", needs=None):
    traits = ", ".join(f"{trait} +2" for trait in TRAITS)
    features = ["Zap: spell, far, 1d8 mag", *filter(None, [needs])]
    sheet = {"traits": traits, "spellcast": "instinct", "weapon": weapon, "secondary": "Hand Crossbow", "armor": armor}
    made = RULES.character("Hero", hp=10, evasion=12, level=2, features=features, **sheet)
    # A form comes without its features, so that each can be tried alone.
    return replace(made, abilities=tuple(a for a in made.abilities if a.name not in NEEDS))


class Trial(Stage):
    """Tries one ability at every turn, and goes on if that is refused."""

    def __init__(self, hero, name, option=None):
        super().__init__(hero, PAL, FOE, MOB)
        self.name, self.option = name, option

    def attempt(self, play, *args, **fields):
        """A fixed price takes no amount."""
        with suppress(WoundmarkError):
            return play(*args, **fields)
        return self.attempt(play, *args, **fields | {"spend": None}) if fields.get("spend") else None

    def invoke(self, name=None, dice=None):
        fields = {"spend": 2, "dice": dice} if name else {"spend": 2, "dice": dice, "option": self.option}
        if kept := next((a.kept for a in self["Hero"].abilities if a.kept), None):
            fields["spend"] = kept[0]
        name = name or self.name
        targets = [[], ["Foe"], ["Pal"]]
        if any(p.reach.side == "allies" for a in self["Hero"].abilities if a.name == name for p in a.parts):
            targets.reverse()
        any(self.attempt(self.use, "Hero", name, *each, **fields) for each in targets)

    def answer(self, dice=None):
        self.invoke(dice=dice)
        self.settle()

    def wound(self, **left):
        usual = {"hp_left": 6, "stress_left": 4, "hope_left": 5, "armor_left": min(2, self["Hero"].armor.max)}
        self.do("overrule", "Hero", Overrule(**usual | left))
        self.do("overrule", "Pal", Overrule(hp_left=2, stress_left=2, armor_left=2))

    def strike(self, *targets, ability=None, **dice):
        fields = {"ability": ability, "dice": Loaded(**dice)}
        boosted = {"boosts": (self.name,), "spend": 2, "option": self.option}
        if not self.attempt(self.play, "attack", "Hero", *targets, **fields | boosted):
            self.attempt(self.play, "attack", "Hero", *targets, **fields | {"dice": Loaded(**dice)})
        self.answer()

    def suffer(self, attacker, target, **dice):
        self.attempt(self.play, "attack", attacker, target, dice=Loaded(**dice))
        self.answer(Loaded(**dice | {"d20": 2}))

    def numbers(self):
        sheets = [
            (c.hp, c.stress, c.armor, c.hope, c.thresholds, c.evasion, [each.name for each in c.conditions])
            for c in self.scene.creatures
        ]
        sheets.append([(a.on, a.tokens, a.kept) for a in self["Hero"].abilities if a.name == self.name])
        rolls = [step.facts.get(fact) for step in self.steps for fact in ("total", "damage", "type")]
        return sheets, self.scene.fear, [fact for fact in rolls if fact is not None]


def used(trial):
    trial.invoke()


def hitting(trial):
    trial.strike("Foe", "Mob")


def hitting_two(trial):
    """Unlike `attack`, `use` counts the targets."""
    trial.attempt(trial.use, "Hero", "standard", "Foe", "Mob", boosts=(trial.name,), spend=2)
    trial.attempt(trial.use, "Hero", "standard", "Foe", "Mob")


def hitting_feebly(trial):
    trial.strike("Foe", hope=5, fear=8, high=False)


def hitting_twice(trial):
    trial.invoke()
    trial.strike("Foe")
    trial.strike("Foe")


def struck(trial):
    trial.suffer("Foe", "Hero")


def barely_struck(trial):
    trial.suffer("Foe", "Hero", d20=trial["Hero"].evasion - 1)


def used_thrice(trial):
    trial.invoke()
    trial.play("attack", "Pal", "Foe")
    trial.invoke()
    trial.invoke()


def struck_then_hitting(trial):
    trial.suffer("Mob", "Hero", high=False)
    trial.strike("Foe")


def ally_struck(trial):
    trial.suffer("Foe", "Pal")


def missed(trial):
    trial.suffer("Foe", "Hero", d20=2)


def missing(trial):
    trial.strike("Foe", hope=1, fear=2)


def critical(trial):
    trial.strike("Foe", hope=9, fear=9)


def casting(trial):
    trial.strike("Foe", ability="Zap")


def ally_attacking(trial):
    trial.play("attack", "Pal", "Foe", dice=Loaded(5, 8))
    trial.invoke(dice=Loaded(7, 9))


def checking(trial):
    for trait, reaction in [(trait, False) for trait in TRAITS] + [("agility", True)]:
        trial.play("check", None, "Hero", trait=trait, difficulty=10, reaction=reaction)
        trial.invoke()


def at_the_end(trial):
    trial.wound(hp_left=1, armor_left=min(1, trial["Hero"].armor.max))
    trial.suffer("Foe", "Hero", high=False)
    trial.invoke()


def exhausted(trial):
    trial.wound(hp_left=2, stress_left=1, armor_left=0)
    trial.do("mark", ["Hero"], 1, "stress")
    trial.strike("Foe")
    trial.suffer("Foe", "Hero", high=False)


def last_slot(trial):
    trial.wound(armor_left=min(1, trial["Hero"].armor.max))
    trial.suffer("Mob", "Hero")


def resting(trial):
    trial.do("new_session")
    trial.attempt(trial.do, "rest", "short", [Pick("Hero", "hp")] * 3)
    trial.attempt(trial.do, "rest", "short")


def using_the_other_again(trial):
    for _ in range(2):
        trial.play("attack", "Hero", "Foe")
        trial.invoke(NEEDS.get(trial.name))


def boosting_with_the_other(trial):
    boost = {"Epic Poetry": "Rally Die"}.get(trial.name, NEEDS.get(trial.name, ""))
    trial.attempt(trial.play, "attack", "Hero", "Foe", boosts=(boost,))


def hindered(trial):
    for condition in ("restrained", "poisoned"):
        trial.attempt(trial.do, "add_condition", ["Hero"], condition)


def in_a_form(trial):
    trial.attempt(trial.do, "switch", "Hero", "Agile Scout", True)


SITUATIONS = [
    used, hitting, struck, hitting_feebly, hitting_twice, ally_struck, missed, missing, critical, struck_then_hitting,
    casting, ally_attacking, checking, at_the_end, exhausted, last_slot, resting, using_the_other_again, in_a_form,
    hitting_two, barely_struck, used_thrice, boosting_with_the_other, hindered,
]  # fmt: skip


def outcome(creature, name, situation, option=None):
    trial = Trial(creature, name, option)
    if any(part.price.tokens or part.price.die for a in creature.abilities for part in a.parts):
        trial.do("new_session")
        trial.do("rest", "long", fear_die=1)
    trial.wound()
    if name in NEEDS:
        trial.attempt(trial.use, "Hero", NEEDS[name], option="1") or trial.invoke(NEEDS[name])
    situation(trial)
    return trial


def hollow(ability):
    """With its prices and rolls, and none of its effects."""
    return replace(ability, parts=tuple(replace(part, effects=()) for part in ability.parts))

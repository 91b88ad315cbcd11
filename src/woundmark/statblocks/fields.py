"""The one table of field names. A new tool's files usually need only a few more names here."""

import re
from functools import lru_cache

from woundmark.rules.model.amounts import TRAITS


def _joined(starts: str, ends: str) -> str:
    return " ".join(start + end for start in starts.split() for end in ends.split())


def _chosen(options: str) -> str:
    """The labels that tools give to an option that a player picks, as in `activeArmor` or `classId`."""
    labels = f"{options} {_joined('active equipped', options)}"
    return f"{labels} {_joined(labels, 'name id ids ref refs slug')}"


_HP, _STRESS = "hp hitpoints health resourceshitpoints resourceshp", "stress resourcesstress"
_MAX, _NOW = "max maximum total slots", "value current"
_THRESHOLDS = "thresh threshold thresholds damagethreshold damagethresholds hpthreshold hpthresholds"
_ATTACK = "attack atk weapon standardattack basicattack"
_DAMAGE = f"damage dmg {_joined(_ATTACK, 'damage dmg')}"
_DICE = f"{_DAMAGE} attack weapon standardattack"

# Each field, and its names in lower case with only the letters and digits. A nested name is its path, run together.
NAMES = {
    "name": "name adversaryname charactername creaturename",
    "other_name": "creature monster adversary character pc",  # the name, where nothing is labelled as one
    "printed_name": "printedname",  # what its features call it
    "book": "source sourcebook book sourcename attributionsource",
    "kind": "kind side entitytype",
    "player": "player playername",
    "impulses": "impulses",  # only an environment has these two
    "potential_adversaries": "potentialadversaries",
    "class": _chosen("class characterclass"),
    "level": "level lvl characterlevel",
    "armor": f"{_chosen('armor armour')} armortype armourtype",
    "shield": "shield",
    "subclass": _chosen("subclass subclasses"),
    "subclass_stage": _joined("subclass", "tier rank level stage"),
    "second_class": _chosen("multiclass multiclassclass secondclass"),
    "second_subclass": _chosen("multiclasssubclass secondsubclass"),
    "second_stage": "multiclasstier",
    "ancestry": _chosen("ancestry ancestries secondancestry"),
    "community": _chosen("community"),
    "heritage": "heritage",  # the last two together
    "transformation": _chosen("transformation"),
    "spellcast": "spellcast spellcastingtrait",
    "traits": "traits",
    **{trait: f"{trait} {trait}value" for trait in TRAITS},
    "primary": _chosen("primary primaryweapon"),
    "secondary": _chosen("secondary secondaryweapon"),
    "equipped": "equipped equipment gear",
    "inventory": f"{_chosen('inventory consumables loot potion')} potionchoice",
    "cards": _chosen("loadout card cards domaincard domaincards domainloadout"),
    "vault": _chosen("vault domainvault vaultcards"),
    "chosen_features": "chosenfeatures",
    "level_ups": "levelups leveluphistory advancements",
    "hp_bonus": _joined("hp hitpoint hitpoints", "bonus slotsbonus"),
    "stress_bonus": _joined("stress", "bonus slotsbonus"),
    "evasion_bonus": "evasionbonus",
    "proficiency_bonus": "proficiencybonus",
    "scars": "scars statescars",
    "companion": "companion animalcompanion",
    "upgrades": "upgrades training companionoptions",
    "companion_of": "companionof",
    "holds": "attackbonusesincluded",
    "not_applied": "effectsnotapplied",
    "copy_of": _joined("adversary monster creature statblock", "id ref"),
    "tier": "tier",
    "role": "type role adversarytype adversaryrole environmenttype",
    "role_detail": "typedetail",
    "description": "description desc descr",
    "motives": "motivesandtactics motivestactics motives tactics motivations",
    "experience": "experience experiences xp",
    "evasion": "difficulty evasion diff dc difficultyvalue evasionvalue evasionoverride",
    "thresholds": f"{_THRESHOLDS} thresholdoverride majorsevere",
    "major": f"major maj majordamage {_joined('major', _THRESHOLDS)} {_joined(_THRESHOLDS, 'major')}",
    "severe": f"severe sev severedamage {_joined('severe', _THRESHOLDS)} {_joined(_THRESHOLDS, 'severe')}",
    "hp": f"{_HP} {_joined('hp hitpoints health', _NOW)} currenthp",
    "hp_max": f"{_joined(_HP, _MAX)} {_joined('max maximum total', _HP)}",
    "marked": f"resourceshitpointsvalue markedhp statehp {_joined(_HP, 'marked')}",
    "stress": f"{_STRESS} {_joined(_STRESS, _NOW)} currentstress",
    "stress_max": f"{_joined(_STRESS, _MAX)} {_joined('max maximum total', 'stress')}",
    "hope": f"hope currenthope hopemarked statehope {_joined('hope resourceshope', _NOW)}",
    "armor_slots": "armorslots armourslots armorscore slots armorslotsmax armormax maxarmor",
    "proficiency": "proficiency",
    "to_hit": f"atk tohit {_joined(_ATTACK, 'mod modifier bonus tohit roll rollbonus')}",
    "attack": "attack standardattack basicattack",
    "attacks": "attacks weapons",
    "weapon": f"weapon attackweapon {_joined(_ATTACK, 'name')}",
    "range": f"range {_joined(_ATTACK, 'range')}",
    "damage": f"{_DAMAGE} {_joined(_DAMAGE, 'formula roll expression value amount flat')}",
    "damage_parts": "attackdamageparts attackdamagemain",
    "other_losses": "attackdamageresources",
    "damage_type": f"{_joined(_DAMAGE, 'type types kind')} damagedamagetype attackdamagedamagetype",
    "attack_type": _joined(_ATTACK, "type"),
    "die": _joined(_DICE, "dice die dietype dicetype diesize dicesize sides faces dicesides diesides"),
    "dice_count": f"{_joined(_DAMAGE, 'count num number')} {_joined(_DICE, 'count dicecount diecount numdice')}",
    "damage_bonus": _joined(_DAMAGE, "bonus mod modifier plus flatbonus"),
    "direct": f"direct {_joined(_DICE, 'direct isdirect')} directdamage",
    "critical": "criticalthreshold critthreshold",
    "aspect": "aspect",
    "extra_attacks": "extraattacks",
    "resist": "resist resists resistance resistances resistantto",
    "immune": "immune immunity immunities immuneto",
    "vulnerable_to": "vulnerable vulnerableto vulnerability vulnerabilities",
    "reduce": "reduce reduction",
    "physical_defense": "resistancephysical",
    "magic_defense": "resistancemagical",
    "effects": "effects",
    "notes": "feats features items abilities passives actions reactions notes moves fearfeatures fearmoves",
    "minion": "minion minionvalue minionthreshold miniongroup minionnumber",
    "horde": "horde hordedamage typedatahordedamage",
    "relentless": "relentless relentlessvalue relentlesscount",
    "death_moves": "deathmoves",
    "exported_by": "exportedby",
}
FIELD_OF = {name: field for field, names in NAMES.items() for name in names.split()}
HOLDS, NOT_APPLIED = "Attack Bonuses Included", "Effects Not Applied"
# The fields that name a character's options. A list of them may come under several labels.
OPTIONS = (
    "class", "subclass", "second_class", "second_subclass", "ancestry", "community", "heritage", "transformation",
    "primary", "secondary", "armor", "equipped", "inventory", "cards", "vault", "chosen_features",
)  # fmt: skip

# The fields that set a stat block apart from any other note.
CORE = frozenset(("hp", "hp_max", "thresholds", "major", "stress", "evasion", "damage", "class", "level", "armor"))
# "Feat 1 Name", "Feature text 2", "Passive 1", or just "Feature".
NUMBERED_NOTE = re.compile(
    r"(?P<word>feat|feature|ability|move|passive|action|reaction|fearfeature|trait(?=\d))(?P<before>\d*)"
    r"(?P<part>name|title|text|desc|description|effect|type|kind|cost|uses|value|line|status|)(?P<after>\d*)"
)
# "Attack 2", "Damage 2" or "Attack 2 Name".
NUMBERED_ATTACK = re.compile(r"(?P<start>[a-z]+)(?P<number>\d{1,2})(?P<end>[a-z]*)")
ATTACK_FIELDS = ("to_hit", "attack", "weapon", "range", "damage", "damage_type", "die", "dice_count", "damage_bonus")
# The labels that say what kind the features under them are.
FEATURE_KINDS = {kind + plural: kind for kind in ("passive", "action", "reaction") for plural in ("", "s")}
# Only gear, cards and classes have these.
GEAR_LABELS = frozenset((
    "burden", "recall", "recallcost", "domain", "domains", "basescore", "basethresholds", "traitbonus", "evasionbonus",
    "spellcasttrait", "classitems", "hopefeature", "startinghp", "startinghitpoints", "startingevasion", "foundation",
    "foundations", "subclasses", "foundationfeatures", "specializationfeatures", "masteryfeatures",
))  # fmt: skip
ENVIRONMENT_TYPES = ("exploration", "traversal", "event")  # and Social, which is a role too
# Names whose contents count as the record's own.
WRAPPERS = ("data", "system", "stats", "statblock", "attributes", "combat", "raw", "equipment", "gear", "heritage")
# Other tools' bookkeeping, which nobody will miss.
HOUSEKEEPING = frozenset((
    "id", "key", "slug", "img", "image", "token", "prototypetoken", "folder", "sort", "flags", "ownership",
    "tags", "aliases", "layout", "cssclasses", "sourcepage", "page", "hopemax", "stressmarked", *WRAPPERS,
    "armorslotsmarked", "statestress", "statearmor", "schemaversion", "createdat", "updatedat", "created", "pronouns",
    "traitmarks",
))  # fmt: skip

# What a Kind or a Type may say in place of a role.
_KINDS = {
    **dict.fromkeys(("character", "pc", "player", "playercharacter", "hero", "party"), "character"),
    **dict.fromkeys(("adversary", "monster", "npc", "enemy", "foe"), "adversary"),
    "environment": "environment",
    **dict.fromkeys(("weapon", "armor", "armour", "loot", "consumable", "item", "class", "subclass"), "gear"),
    **dict.fromkeys(("domaincard", "card", "spell", "grimoire", "ancestry", "community", "beastform"), "gear"),
    **dict.fromkeys(("feature", "rule", "rules"), "gear"),
    "companion": "companion",
}

_LONGEST_LABEL = 60


def field_of(label: str) -> str | None:
    return FIELD_OF.get(squeezed(label)) if len(label) <= _LONGEST_LABEL else None


def kind_of(value: object) -> str | None:
    return _KINDS.get(squeezed(value)) if isinstance(value, str) else None


@lru_cache(maxsize=4096)
def squeezed(label: str) -> str:
    """A label as the table spells it: `Hit Points (max)` is `hitpoints`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", label[:_LONGEST_LABEL]).casefold()

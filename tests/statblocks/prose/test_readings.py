"""Invented features, and the line that each must be read as."""

import pytest

from woundmark import ASPECT, DAGGERHEART
from woundmark.rules.notation import read_parts
from woundmark.statblocks.prose import read_feature

# Each is a text, then its line.
WHOLE = """
When the Toad is slain, the creature that killed it loses a Hope.
when it falls, target loses 1 hope

When the Toad takes Severe damage, whoever dealt it loses a Hope.
when it takes damage, target loses 1 hope, only severe

Anyone who wounded the Toad marks a Stress.
when it takes damage, target marks 1 stress

Whenever any creature marks a Stress, the Toad clears a HP.
when anyone marks stress, clears 1 hp

When another creature takes damage, gain a Fear.
when anyone takes damage, gain 1 fear, if "it is another creature"

Curse a PC until they roll a failure with Fear.
makes "Cursed" (when it rolls, ends, only failure, only fear)

Hex a PC. Reduce the target's Hope Die to a d6 until they succeed with Hope.
makes "Affected (hope die d6)" (hope die d6 | when it rolls, ends, only success, only hope)

Spend a Fear to summon a Cloud Newt.
costs 1 fear, summons 1 "Cloud Newt"

A PC makes a Finesse Reaction Roll. On a failure, they lose a Hope. On a success, they are not affected.
finesse reaction, target loses 1 hope

Restrain a PC. This move deals no damage.
makes restrained

Attack a PC for 2d6 phy. If they mark 3 or more HP, they are also Vulnerable.
attack, 2d6 phy, makes vulnerable if hp dealt >= 3

The Toad's attacks cannot be reduced with armor.
direct

Each PC in a Far-range line makes a DC 12 Finesse save, taking 7 (2d6) magic damage on a failed save, or half as much on a successful one.
all in front in far, finesse reaction 12, half on a success, 2d6 mag

Condition Immunities: Vulnerable, Hidden
bars vulnerable/hidden

Damage Resistances: physical
resist phy

+2 damage versus Restrained PCs.
damage +2, if target is restrained

When a PC crits on an action roll, gain a Fear.
when an enemy rolls, gain 1 fear, only critical

The Toad can't swim but is immune to magic damage.
immune magic

When a PC takes damage from another adversary, spend a Fear to add 1d8 to the damage.
an ally, damage +1d8, costs 1 fear

**Spend a Fear** to spit slag at a PC in Far range. They make an **Agility Reaction Roll (14)**. On a failure they take 2d8 + 4 magic damage, or half on a success.
costs 1 fear, in far, agility reaction 14, half on a success, 2d8+4 mag

Mark 1 Stress. Attack all enemies in Very Close range for 1d10+2 phy.
costs 1 stress, attack, all in very close, 1d10+2 phy

1/scene. Cost: 2 Fear. Each PC within Far makes a Presence save (DC 15). Fail: mark 2 Stress. Success: mark 1 Stress.
costs 2 fear, all in far, presence reaction 15, target marks 2 stress, target marks 1 stress on a success, once per scene

Attack one creature in Melee. If it hits, spend a Fear to deal 3d6 direct physical damage and Restrain them until they heal a Hit Point.
costs 1 fear on a success, attack, in melee, 3d6 phy, makes restrained until healed, direct

Attack a PC. On a hit, deal 2d6 physical damage. You can spend a Fear to also Restrain them.
attack, 2d6 phy | when it hits, costs 1 fear, makes restrained, only this

Attack a PC. Hit: 1d8 phy and the target must succeed on a Strength Reaction Roll or become Vulnerable.
attack, strength reaction, 1d8 phy on a hit, makes vulnerable

Attack all PCs in Close for 2d6 mag. Any target who marks 2+ HP also loses a Hope.
attack, all in close, 2d6 mag, target loses 1 hope if hp dealt >= 2

The Toad licks a PC, who becomes Slimed until their next rest. While Slimed, they take 1d4 magic damage whenever they make an action roll.
makes "Slimed" (when it rolls, self, 1d4 mag) until rest

Every PC in Far range loses a Hope. If they can't, they mark a Stress.
all in far, target marks 1 stress if target hope < 1, target loses 1 hope

Roll a d4. On a 1, the Toad clears a HP. On a 2, it clears a Stress. On a 3 or 4, you gain a Fear.
randomly (clears 1 hp) or (clears 1 stress) or (gain 1 fear) or (gain 1 fear)

Whenever the toad hits a PC, that PC loses 1 Hope.
when it hits, target loses 1 hope

When a PC within Far range rolls with Fear, clear a Stress.
when an enemy rolls, clears 1 stress, only fear, within far

When a PC within Far range rolls with Fear, they mark a Stress.
when an enemy rolls, target marks 1 stress, only fear, within far

Any creature that hits the Toad with a melee attack takes 1d6 magic damage.
when it is hit, 1d6 mag, within melee

When the Toad is reduced to 0 HP, it pops, dealing 2d10 magic damage to everyone within Very Close range.
when it falls, all in very close, 2d10 mag

The first time it takes Severe damage, two Cinder Newts show up.
when it takes damage, summons 2 "Cinder Newt", only severe, once per scene

Spend a Fear to call 1d4 Ash Wolves, who arrive at Far range.
costs 1 fear, summons 1d4 "Ash Wolf"

Spend 2 Fear to spotlight the Toad and up to 1d4 allies. Their attacks deal half damage.
costs 2 fear, acts again, spotlights 1d4 allies for half

Countdown (Loop 4). Activate it when the Toad is first spotlighted. When it reaches 0, all PCs within Far range mark a Stress.
when it acts, starts loop 4, once per scene | when it ends its countdown, all in far, target marks 1 stress

Mark a Stress to heal an ally within Close range for 2 HP.
costs 1 stress, an ally in close, target clears 2 hp

On a successful standard attack, the target is also Restrained.
when it hits, makes restrained, only standard

Trigger: A PC within Close range fails a roll. Effect: Gain a Fear.
when an enemy rolls, gain 1 fear, only failure, within close

Give all allies within Close range a +2 bonus to their next attack roll.
all allies in close, makes "Move" (rolls +2, only attacks) until attacks

When an ally within Close range takes damage, you can mark a Stress to reduce that damage by 1d6.
an ally, reduce 1d6, within close, costs 1 stress

On a successful attack within Melee range against the Toad, the attacker marks a Stress.
when it is hit, target marks 1 stress, within melee

Targets who fail an Agility Reaction Roll take 2 d 8 damage.
all, agility reaction, 2d8 damage

Spend a Fear to hop away.
costs 1 fear

when hit, mark 1 stress to halve the dmg
halve, costs 1 stress

Reduce all physical damage the Toad takes by 5.
reduce 5, only physical

The Toad can't be Restrained, and is resistant to magic damage.
bars restrained, resist magic

The Toad deals an extra 1d6 damage to Vulnerable targets.
damage +1d6, if target is vulnerable

+1d4 damage if it is in mud.
damage +1d4, if "it is in mud"

While hot, the Toad is immune to magic damage.
stance, immune magic

Gains +2 Difficulty in a kiln.
stance, evasion +2

Mark a Stress to gain advantage on its next attack.
costs 1 stress, becomes "Move" (advantage, only attacks) until attacks

Spend a Fear to clear 2 HP. It can't use this while Vulnerable.
costs 1 fear, clears 2 hp, unless it is vulnerable

All PCs in Close take 1d8 magic damage. When a PC steps in the embers, they mark a Stress.
all in close, 1d8 mag | when told, target marks 1 stress, if "a PC steps in the embers"

When the Toad takes Severe damage, it can boil over. Deal 1d6 magic damage to all PCs in Close range.
when it takes damage, may, all in close, 1d6 mag, only severe

When the Toad is defeated, slag sprays out in front of it. All PCs within Far range take 1d6 magic damage.
when it falls, all in front in far, 1d6 mag, if "someone is in reach"

When the Toad misses, it is Vulnerable until the next time it's spotlighted.
when it misses, becomes vulnerable until acts

When a PC hits it, it can spend a Fear to retaliate with its standard attack.
when it is hit, costs 1 fear, standard attack

Attack a PC. On a hit deal 2d6 physical damage, or 4d6 if they are Restrained.
attack, 2d6 phy, 4d6 phy instead if target is restrained

Whenever the Toad lands a hit you get a Fear, since it gloats.
when it hits, gain 1 fear

When a PC mocks the Toad they lose a Hope, and serves them right.
when told, target loses 1 hope, if "a PC mocks the Toad"

When the Toad marks 1 or fewer HP from a successful attack, gain a Fear.
when it is hit, gain 1 fear, if hp dealt <= 1

Once it is bloodied, its standard attack deals 3d10 physical damage for the rest of the fight.
when it marks hp, becomes "Move" (3d10 phy instead, only standard) until scene, if bloodied = 1, once per scene

Spend a Fear to Glaze a PC. Only one PC can be Glazed at a time.
costs 1 fear, enemies end "Glazed", makes "Glazed"

Swing at everybody in Very Close (mark a Stress first). Anyone hit takes 2d8 phys.
costs 1 stress, attack, all in very close, 2d8 phy

Ranged attack vs a target in Far; 1d12 phy on hit; target marks 1 Stress on miss.
attack, in far, 1d12 phy, target marks 1 stress on a miss

Reaction, 1 Stress: when it takes damage, reduce it by 1d8.
reduce 1d8, costs 1 stress

2 Fear; all enemies in Close; Strength reaction 16; fail 3d10 phy + Vulnerable; pass half dmg.
costs 2 fear, all in close, strength reaction 16, half on a success, 3d10 phy, makes vulnerable

When it dies, it pops: 2d10 magic damage to all within Very Close (Agility reaction roll for half).
when it falls, all in very close, agility reaction, half on a success, 2d10 mag

Everybody within Close range who isn't a newt marks a Stress.
all in close, target marks 1 stress

Attack a PC. On a hit they are sticky and must mark a Stress each time they act until they wash.
attack, makes "Affected (when it acts, marks 1 stress)" (when it acts, marks 1 stress) until "they wash"

Mark a Stress to sink. The Toad is Hidden until it attacks, and that attack deals +2d6 damage.
costs 1 stress, becomes hidden (damage +2d6) until attacks

When it marks its last Stress, 2 Cinder Newts crawl out of its mouth.
when it marks stress, summons 2 "Cinder Newt", if stress left = 0

Once per fight, spend a Fear to fully heal.
costs 1 fear, clears all hp, once per scene

When an ally within Close takes damage, the Toad can mark a Stress to take the damage instead.
an ally, takes the hit, within close, costs 1 stress

Spend 1 Fear to restore 2 HP to a friend within Close range.
costs 1 fear, an ally in close, target clears 2 hp

All PCs in Close take 2d6 magic damage unless they pass an Instinct Reaction Roll (13).
all in close, instinct reaction 13, 2d6 mag

When any creature within Far range dies, clear a Stress.
when anyone falls, clears 1 stress, within far

If someone praises its glaze, the Toad marks a Stress and you lose a Fear.
marks 1 stress, lose 1 fear, if "someone praises its glaze"

A PC must pass a Knowledge Reaction Roll, otherwise they are Restrained.
knowledge reaction, makes restrained

A PC makes an Agility Reaction Roll. On a success, they mark a Stress. Otherwise, they take 3d6 phy.
agility reaction, target marks 1 stress on a success, 3d6 phy

All PCs in Close make an Agility Reaction Roll. Those who don't succeed take 7 (2d6) magic damage.
all in close, agility reaction, 2d6 mag

Each PC in Close must pass a Presence Reaction Roll (15) to avoid marking 2 Stress.
all in close, presence reaction 15, target marks 2 stress

A PC makes a Presence Reaction Roll, losing 2 Hope on a failure or 1 on a success.
presence reaction, target loses 2 hope, target loses 1 hope on a success

A PC makes an Agility Reaction Roll. On a failure they take 3d8 mag and are Chilled until their next rest; on a success they take half damage.
agility reaction, half on a success, 3d8 mag, makes "Chilled" until rest

A PC must pass an Instinct Reaction Roll or fall Asleep. This effect ends when the Toad dies.
instinct reaction, makes "Asleep" until source falls

Make a Close range attack. On a hit, inflict Bleeding. Hit or miss, the Toad marks a Stress.
attack, in close, makes "Bleeding", marks 1 stress always

Hop at a PC and attack. On a hit, they mark 2 Stress instead of taking damage.
attack, target marks 2 stress

Attack a PC. On a hit they are Vulnerable until its next turn.
attack, makes vulnerable until "its next turn"

Attack a PC for 2d6 phy. If this causes them to mark HP, they lose a Hope.
attack, 2d6 phy, target loses 1 hope if hp dealt >= 1

The Toad licks one ally in Melee range, who clears 1d4 HP.
an ally in melee, target clears 1d4 hp

The Toad and all allies within Close range clear a Stress.
all allies in close, clears 1 stress, target clears 1 stress

When an ally within Far range takes Severe damage, they become Hidden.
when an ally takes damage, an ally, makes hidden, only severe, within far

When the Toad dies, each PC within Far range gains a Hope.
when it falls, all in far, target gains 1 hope, if "someone is in reach"

When a PC attacks anyone but the Toad, they mark a Stress.
when an enemy attacks, target marks 1 stress, if "a PC attacks anyone but the Toad"

When an ally deals damage to the Toad, gain a Fear.
when it takes damage, gain 1 fear, if "an ally deals damage to the Toad"

When a PC fails to hit the Toad, they mark a Stress.
when it is missed, target marks 1 stress

When a PC lies, cheats, or steals, they mark a Stress.
when told, target marks 1 stress, if "a PC lies, cheats, or steals"

Any PC who hits the Toad in public marks a Stress.
when it is hit, target marks 1 stress, if "Any PC who hits the Toad in public"

The first time each PC attacks the Toad, they mark a Stress.
when it is attacked, target marks 1 stress, if "it is their first time"

Each PC in Close range marks a Stress at the start of their turn.
when an enemy acts, target marks 1 stress, within close

Spend a Fear to tell a PC to kneel. If they refuse, they mark 2 Stress.
costs 1 fear | when told, target marks 2 stress, if "they refuse"

All PCs outside Close range take 1d8 magic damage.
all, 1d8 mag

All non-Vulnerable PCs in Close range mark a Stress.
all in close, target marks 1 stress unless target is vulnerable

All PCs and adversaries in Close range take 2d6 magic damage.
all in close, 2d6 mag

The Toad is unable to become Hidden.
bars hidden

The Toad is Vulnerable in the rain.
stance, counts as vulnerable

As soon as the Toad crits, add a Fear to your pool.
when it hits, gain 1 fear, only critical

When the Toad would die, it stays at 1 HP instead. This only works once.
when it falls, clears 1 hp, once per scene

When the Toad dies, it leaves behind 1d4 Cinder Newts.
when it falls, summons 1d4 "Cinder Newt"

When it takes magic damage, it glows. For the rest of the scene, its attacks deal an extra 1d10 damage.
when it takes damage, becomes "Move" (damage +1d10) until scene, only magic

When the Toad is hit from above, it can mark a Stress to reduce the damage by 2d6.
reduce 2d6, if "the Toad is hit from above", costs 1 stress

The Toad takes 2 less damage from physical attacks.
reduce 2, only physical

Against targets that have marked HP, the Toad deals an extra d8 damage.
damage +1d8, if target hp marked >= 1

Spend a Fear to summon a wave of fire and inflict 2 Stress on a PC.
costs 1 fear, target marks 2 stress
"""  # noqa: E501

# None of these may be played: each would be read as its opposite, or as more than it says.
UNPLAYED = [
    "The Toad is immune to magic damage. While it is wet, this trait doesn't function.",
    "When the Toad is defeated, any PC who marks HP also loses a Hope.",
    "When the Toad takes damage, whoever killed it marks a Stress.",
    "Is it raining? The Toad clears 2 HP.",
    "When an ally hits, mark a Stress to add 1d6 to the Toad's damage.",
    "The Toad is not immune to magic damage.",
    "The Toad is immune to magic damage from wands.",
    "The Toad is immune to fire damage.",
    "The Toad is immune to magic damage. Cold water ends this.",
    "The Toad licks an ally. They are immune to magic damage.",
    "Toads are immune to magic damage.",
    "Newts are immune to magic damage.",
    "Other reptiles within Close range of the Toad gain a +3 bonus to their damage rolls.",
    "Any attack that hits the Toad deals 1d6 magic damage to the attacker.",
    "Licks a jug, healing it for 1 HP and 1 Stress.",
    "She licks a jug and they clear 1 HP.",
    "When it is bored, another Kiln Toad pops up.",
    "Can't be hurt by anyone who has fed one of its young.",
    "PCs within Close range have disadvantage on attacks against anyone other than the Toad.",
    "When an ally takes damage, reduce it by 2.",
    "Cannot be Restrained except by magic.",
    "The Toad never deals direct damage.",
    "A PC can mark a Stress to gain advantage on an attack.",
    "Its allies deal an extra 1d6 damage.",
    "The Toad clears 1 HP for every fly that it has eaten.",
    "Ranged attacks against the Toad have disadvantage.",
    "The Toad clears 1 HP for each PC that it has licked.",
    "Attacks on a glazed target have advantage.",
    "The Toad gains one of the following:\n- It is immune to magic damage.\n- Its attacks deal direct damage.",
    "The Toad loses its resistance to physical damage while Vulnerable.",
    "The Toad rarely deals direct damage.",
    "The Toad refuses to attack a Vulnerable target.",
    "When a PC is defeated, their allies each mark a Stress.",
    "Choose a PC and an ally. The PC marks a Stress and the ally clears a Stress.",
    "When the Toad takes damage, it and the attacker both mark a Stress.",
    "The Toad commands a PC to attack an ally.",
    "The Toad is Vulnerable to fire.",
    "The Toad gains 2 extra HP for each PC.",
    "Flip a coin. On heads, a PC marks a Stress.",
    "When the Toad dies, it leaves an egg with 3 HP.",
    "When the Toad hits, the target marks 1 less HP.",
]

# What can be played of each, and the start of what is left.
IN_PART = [
    ("When it acts, it clears a HP. If it is dry, this doesn't happen.", "when it acts, may, clears 1 hp", "If it"),
    ("When it acts, it clears a HP. Frost suppresses this.", "when it acts, may, clears 1 hp", "Frost"),
    ("Spend a Fear to clear 2 HP. If it is wet, nothing happens.", "costs 1 fear, clears 2 hp", "If it"),
    ("The Toad sits on a newt, killing it. The Toad clears a HP.", "clears 1 hp", "The Toad sits"),
    ("Sacrifice a Minion to clear 2 HP.", "clears 2 hp", "Sacrifice"),
    ("Deal 2d6 magic damage to a PC. The Toad dies.", "2d6 mag", "The Toad dies"),
    ("Attack a PC for 2d6 phy. Already wet? They mark a Stress.", "attack, 2d6 phy", "Already wet?"),
    ("Attack a PC for 2d6 phy. 1 Stress on a miss.", "attack, 2d6 phy", "1 Stress"),
    ("Attack a PC for 2d6 phy. Mark a Stress instead.", "attack, 2d6 phy", "Mark a Stress"),
    ("Spend a Fear to conjure two Pillars of Salt.", "costs 1 fear", "Spend a Fear"),
    ("When any creature marks HP, they mark a Stress.", "when an enemy marks hp, target marks 1 stress", "When any"),
    ("Make a standard attack. This doesn't deal damage.", "standard attack", "This doesn't"),
    (
        "Attack a PC for 2d6 phy and become Hidden. If they take damage, they are no longer Hidden.",
        "attack, 2d6 phy, becomes hidden",
        "If they",
    ),
    (
        "PCs have disadvantage on action rolls while in this environment.",
        'when told, all in very far, makes "Affected (disadvantage)" (disadvantage) '
        'until "they are out of reach", if "someone is in reach"',
        "PCs have",
    ),
    ("Spend a Fear to keep an ally from becoming Vulnerable.", "costs 1 fear", "Spend a Fear"),
    ("Mark a Stress to shake off a condition.", "costs 1 stress", "Mark a Stress"),
    ("Spend a Fear to summon a wave of newts.", "costs 1 fear", "Spend a Fear"),
    ("Spend a Fear to hum. At the end of the scene, all PCs mark a Stress.", "costs 1 fear", "At the end"),
    ("Attack a PC for 2d6 phy. The target's allies lose a Hope.", "attack, 2d6 phy", "The target's"),
    ("Attack a PC for 2d6 phy and all other PCs in Far range mark a Stress.", "attack, 2d6 phy", "Attack a PC"),
    ("Attack a PC for 2d6 phy. The nearest ally clears a Stress.", "attack, 2d6 phy", "The nearest"),
    ("Attack a PC for 2d6 phy. This has no effect on potters.", "attack, 2d6 phy", "This has no"),
    ("Restrain a PC. To escape, they must mark 2 Stress.", "makes restrained", "To escape"),
    ("When it hits, gain a Fear. This doesn't work on potters.", "when it hits, may, gain 1 fear", "This doesn't"),
    ("Once per round, when the Toad is hit, gain a Fear.", "when it is hit, may, gain 1 fear", "Once per round"),
    ("Spend a Fear to harden. The Toad is immune to magic damage.", "costs 1 fear", "The Toad is"),
    ("Spend a Fear to blaze up. When the Toad hits, gain a Fear.", "costs 1 fear", "When the Toad"),
    ("Attack a PC for 2d6 phy. Targets wearing fur take an extra 1d6 damage.", "attack, 2d6 phy", "Targets wearing"),
    ("Attack all PCs for 2d6 phy. Furry targets also mark a Stress.", "attack, all, 2d6 phy", "Furry targets"),
    ("Mark a Stress to make two standard attacks. On a hit, gain a Fear.", "costs 1 stress", "Mark a Stress"),
    ("For a Fear, it molds a Cinder Newt.", "costs 1 fear", "For a Fear"),
    ("When it marks HP, it can mark a Stress instead.", "when it marks hp, costs 1 stress", "When it"),
    ("For 1 Fear, it coughs up two Cinder Newts.", "costs 1 fear", "For 1 Fear"),
    ("Restrain a PC. When they break free, two Cinder Newts spawn.", "makes restrained", "When they"),
    (
        "Allies within Close range are resistant to physical damage.",
        'when told, all allies in close, makes "Move" (resist phy) until "they are out of reach", '
        'if "someone is in reach"',
        "Allies within",
    ),
]


def read(text, rules=DAGGERHEART, name="Move", label="", **data):
    return read_feature(rules, "Kiln Toad", name, label, text, **data)[0]


@pytest.mark.parametrize(("text", "line"), [pair.split("\n") for pair in WHOLE.strip().split("\n\n")])
def test_read_whole(text, line):
    ability = read(text)
    assert (ability.parts, ability.left) == (read_parts(DAGGERHEART, line), ())
    assert ability.on != ("stance" in line)


@pytest.mark.parametrize("text", UNPLAYED)
def test_a_wrong_reading_is_worse_than_none(text):
    assert read(text).plays == "text"


@pytest.mark.parametrize(("text", "line", "left"), IN_PART)
def test_read_in_part(text, line, left):
    ability = read(text)
    assert ability.parts == read_parts(DAGGERHEART, line)
    assert ability.left[0].startswith(left)


@pytest.mark.parametrize(
    "text",
    ["It smells of fear and clay.", "After attacking, it can hop away.", "It has a thick hide.", "Who fed it?", ""],
)
def test_story(text):
    assert read(text).plays == "story"


@pytest.mark.parametrize(
    ("name", "label", "text", "line"),
    [
        ("Minion (3)", "", "Any damage defeats it.", "minion 3"),
        ("Relentless (2)", "", "", "relentless 2"),
        ("Horde (1d4+1)", "", "They thin out.", "1d4+1 instead, only standard, if bloodied"),
        ("Glaze (1/scene)", "", "When it takes damage, reduce it by 2.", "reduce 2, once per scene"),
        ("Bask", "Action", "When the Toad is by a kiln, it clears a HP.", 'clears 1 hp, if "the Toad is by a kiln"'),
        ("Glaze", "Action", "The Toad is immune to magic damage.", "stance, immune magic"),
        (
            "Boil",
            "Reaction: Countdown (3)",
            "When it triggers, gain 2 Fear.",
            "starts countdown 3 | when it ends its countdown, gain 2 fear",
        ),
    ],
)
def test_what_a_heading_says(name, label, text, line):
    ability = read(text, name=name, label=label)
    assert (ability.name, ability.parts, ability.left) == (name, read_parts(DAGGERHEART, line), ())


def test_a_lost_rest_move_is_left_to_the_table():
    ability = read("Mark a Stress to tire two targets, who each lose their next rest move.")
    assert ability.plays == "text"
    assert "rest move" in ability.left[0]


def test_the_other_game_has_its_own_types_and_no_fear():
    assert read("It resists fire and cold damage.", ASPECT).parts == read_parts(ASPECT, "resist fire/cold")
    bite = read("Mark a Stress to deal 2d6 acid damage to a target.", ASPECT)
    assert bite.parts == read_parts(ASPECT, "costs 1 stress, 2d6 acid")
    assert read("Spend a Fear to deal 2d6 acid damage to a target.", ASPECT).plays == "text"


def test_a_type_that_the_game_lacks_is_named():
    ability, notices = read_feature(DAGGERHEART, "Toad", "Spit", "", "Deal 2d6 acid damage to a target.")
    assert ability.parts == read_parts(DAGGERHEART, "2d6 damage")
    assert '"acid"' in notices[0]

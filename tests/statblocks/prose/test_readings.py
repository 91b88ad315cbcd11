"""Invented features, and the line that each must be read as."""

import pytest

from woundmark import ASPECT, DAGGERHEART
from woundmark.rules.notation import read_parts
from woundmark.statblocks.prose import read_feature, stopped_at

# Each is a text, then its line.
WHOLE = """
Whenever any creature marks a Stress, the Toad clears a HP.
when anyone marks stress, clears 1 hp

Restrain a PC until the Toad takes Major damage.
makes restrained (when its source takes damage, ends, only major/severe)

Spend a Fear to summon a Cloud Newt.
costs 1 fear, summons 1 "Cloud Newt"

Attack a PC. On a hit, deal 2d6 physical damage. You can spend a Fear to also Restrain them.
attack, 2d6 phy | when it hits, costs 1 fear, makes restrained, only this

Whenever the toad hits a PC, that PC loses 1 Hope.
when it hits, target loses 1 hope

When a PC within Far range rolls with Fear, clear a Stress.
when an enemy rolls, clears 1 stress, only fear, within far

When a PC within Far range rolls with Fear, they mark a Stress.
when an enemy rolls, target marks 1 stress, only fear, within far

When an ally within Close range takes damage, you can mark a Stress to reduce that damage by 1d6.
an ally, reduce 1d6, within close, costs 1 stress

The Toad can't be Restrained, and is resistant to magic damage.
bars restrained, resist magic

The Toad deals an extra 1d6 damage to Vulnerable targets.
damage +1d6, if target is vulnerable

While hot, the Toad is immune to magic damage.
stance, immune magic

Mark a Stress to gain advantage on its next attack.
costs 1 stress, becomes "Move" (advantage, only attacks) until attacks

All PCs in Close take 1d8 magic damage. When a PC steps in the embers, they mark a Stress.
all in close, 1d8 mag | when told, target marks 1 stress, if "a PC steps in the embers"

When the Toad takes Severe damage, it can boil over. Deal 1d6 magic damage to all PCs in Close range.
when it takes damage, may, all in close, 1d6 mag, only severe

When an ally within Close takes damage, the Toad can mark a Stress to take the damage instead.
an ally, takes the hit, within close, costs 1 stress

When any creature within Far range dies, clear a Stress.
when anyone falls, clears 1 stress, within far

If someone praises its glaze, the Toad marks a Stress and you lose a Fear.
marks 1 stress, lose 1 fear, if "someone praises its glaze"

A PC must pass an Instinct Reaction Roll or fall Asleep. This effect ends when the Toad dies.
instinct reaction, makes "Asleep" until source falls

Attack a PC. On a hit they are Vulnerable until its next turn.
attack, makes vulnerable until "its next turn"

The Toad and all allies within Close range clear a Stress.
all allies in close, clears 1 stress, target clears 1 stress

When an ally within Far range takes Severe damage, they become Hidden.
when an ally takes damage, an ally, makes hidden, only severe, within far

When a PC attacks anyone but the Toad, they mark a Stress.
when an enemy attacks, target marks 1 stress, if "a PC attacks anyone but the Toad"

Spend a Fear to tell a PC to kneel. If they refuse, they mark 2 Stress.
costs 1 fear | when told, target marks 2 stress, if "they refuse"

Each PC must make a Strength Reaction Roll. Those who succeed take 1d4 magic damage. Those who fail take triple damage.
all, strength reaction, 1d4 mag on a hit, damage x3 unless saved

A PC must make a Finesse (13) Reaction Roll or take 2d8 magic damage (half on a success).
finesse reaction 13, 2d8 mag, half on a success

Attack a PC. On a hit, deal 1d6 physical damage. If this causes them to mark HP, they lose a Hope.
attack, 1d6 phy, target loses 1 hope if hp dealt >= 1

Attack a PC with a +2 bonus. On a hit, their Evasion is reduced by 1 until the end of the scene.
attack, makes "Affected (a -1 penalty to Evasion)" (evasion -1) until scene, rolls +2

When the Toad hits, mark a Stress to glue them down. The glued target is Restrained.
when it hits, costs 1 stress, makes restrained

Mark a Stress to heal an ally for 2 HP.
costs 1 stress, an ally, target clears 2 hp

When the Toad is hit, roll a d6. On a 4+, gain a Fear.
when it is hit, gain 1 fear, if 1d6 >= 4

When the Toad is hit, roll a d8. On a 1-3, gain a Fear.
when it is hit, gain 1 fear, if 1d8 <= 3

When the Toad misses, mark a Stress to reroll the attack with advantage.
boost, reroll with advantage, only failure, only attacks, costs 1 stress

The Toad critically succeeds on a roll of 19 or 20.
critical from 19

The Toad can be spotlighted twice per GM turn.
relentless 2

The Toad gains a +2 bonus to its Difficulty against arrows.
defense, evasion +2, if "against arrows"

The Toad is resistant to physical damage but takes double damage from magic.
resist physical, vulnerable magic

All magic damage dealt to the Toad is reduced by 2.
reduce 2, only magic

When a PC sings, mark a Stress.
when told, marks 1 stress, if "a PC sings"

Spotlight two allies. While spotlighted in this way, their attacks deal half damage.
spotlights 2 allies for half

Make a standard attack. If the Toad succeeds, the target loses a Hope.
standard attack, target loses 1 hope

Attack a PC, and on a hit the target must make a Finesse Reaction Roll. On a fail, they mark 2 Stress.
attack, finesse reaction, target marks 2 stress

Each PC must make a Finesse Reaction Roll. Those who fail take 1d6 magic damage, while those who succeed take half.
all, finesse reaction, 1d6 mag, half on a success

Any PC within Close range takes 1d6 magic damage unless they succeed on a Finesse Reaction Roll.
all in close, finesse reaction, 1d6 mag

A PC must succeed on a Strength Reaction Roll or be pushed back.
strength reaction

Attack a PC. On a hit they are Vulnerable until they next act as the glaze drips into their eyes.
attack, makes vulnerable until acts

Attack a PC. On a hit they are Glued. The Toad releases all Glued targets when it takes Severe damage.
attack, makes "Glued" until source severe

Attack a PC. On a hit they are Restrained and take 1d4 magic damage when they act until they rest.
attack, makes restrained (when it acts, self, 1d4 mag) until rest

Attack a PC. On a hit, deal 1d4 magic damage and roll a d6. On a 6, the target is stunned.
attack, 1d4 mag, makes "Stunned" if 1d6 = 6

Attack a PC. On a hit, mark a Stress and deal 1d4 magic damage.
costs 1 stress on a success, attack, 1d4 mag

When the Toad takes Severe damage, it hops off and makes a standard attack against a target.
when it takes damage, standard attack, if "the GM picks a target", only severe

When hit by an attack, gain a Fear.
when it is hit, gain 1 fear

When the Toad drops to half HP or lower, gain a Fear.
when it marks hp, gain 1 fear, if bloodied, once per scene

When the Toad hits, the target must spend a Hope or become Vulnerable.
when it hits, target chooses (loses 1 hope) or (becomes vulnerable)

When an ally within Close range misses, mark a Stress to let them reroll.
an ally, reroll, only failure, only attacks, within close, costs 1 stress

When a PC rolls with Hope, spend a Fear to make it a roll with Fear.
defense, with fear, only hope, costs 1 fear

A PC must mark a Stress to leave the kiln.
when told, target marks 1 stress, if "a PC wants to leave the kiln"

Spend a Fear to summon 1d4 Kiln Guards. This can only be used once per scene.
costs 1 fear, summons 1d4 "Kiln Guard", once per scene

Spend a Fear to make a standard attack. This can only be used once per round.
costs 1 fear, standard attack, if "once per round"

Clear 2 HP (once per scene).
clears 2 hp, once per scene

Mark a Stress to attack twice.
costs 1 stress, standard attack, makes 2 attacks

Make a standard attack. On a hit, do an extra 1d4 damage. Combine this damage.
standard attack, damage +1d4

When the Toad hits, spend a Fear to add 1d4 damage to the attack.
damage +1d4, only attacks, costs 1 fear

Each PC in a Close cone must make a Finesse save. Failure: take 1d6 magic damage. Success: half.
all in front in close, finesse reaction, 1d6 magic, half on a success

A PC must make a Finesse Reaction Roll. On a failure, lose a Hope and become Vulnerable.
finesse reaction, target loses 1 hope, makes vulnerable

A PC must make a Finesse Reaction Roll to avoid taking 1d6 magic damage.
finesse reaction, 1d6 magic

Each PC must make a Finesse Reaction Roll. Deal 1d6 magic damage to those who fail.
all, finesse reaction, 1d6 magic

Mark a Stress to lob a cinder at a PC within Far range. On a hit, deal 1d6 magic damage and they are Marked.
costs 1 stress, attack, in far, 1d6 magic, makes "Marked"

Attack a PC. On a hit they are Glued until healed.
attack, makes "Glued" until healed

Restrain a PC until they slip out with a Presence Roll, Finesse Roll, or Agility Roll.
makes restrained until "they slip out with a Presence Roll, Finesse Roll, or Agility Roll"

Restrain a PC until the Toad takes Severe damage, falls over, or is defeated.
makes restrained until source severe or "its source falls over" or "its source is defeated"

When the Toad is hit, scald the attacker for 1d4 magic damage.
when it is hit, 1d4 magic

When the Toad is hit, spend a Fear to make the attack miss.
defense, fails, costs 1 fear

When the Toad would take damage, roll a d8. On a 7+, the damage is negated.
reduce all, if 1d8 >= 7

The Toad's attacks also deal 1 Stress.
when it hits, target marks 1 stress

The Toad's baked skin reduces magic damage by 2.
reduce 2, only magic

The Toad can't be forced to mark Stress.
ignores stress

Force a PC to mark 2 Stress unless they spend a Hope.
target chooses (marks 2 stress) or (loses 1 hope)

Summon two Cinder Newts and a Kiln Guard.
summons 2 "Cinder Newt", summons 1 "Kiln Guard"

Summon a number of Cinder Newts equal to twice the number of PCs.
summons 2 per characters "Cinder Newt"

When the Toad hits, gain a Fear. When a PC rolls with Hope, the Toad marks a Stress.
when it hits, gain 1 fear | when an enemy rolls, marks 1 stress, only hope

When the Toad is within Close range of an ally that would take damage, mark a Stress to take the hit instead.
an ally, takes the hit, within close, costs 1 stress

Mark a Stress to deal 1d6 magic damage to a target the Toad has Restrained.
costs 1 stress, 1d6 magic, if target is my restrained

When the Toad eats salt and pepper, it clears an HP.
when told, clears 1 hp, if "the Toad eats salt and pepper"

Attack a PC. Then the Toad becomes Hidden.
standard attack, becomes hidden always

Attack a PC. On a hit they are Glued. They mark a Stress each time they act.
attack, makes "Glued" (when it acts, marks 1 stress)

When the Toad is attacked, mark a Stress to impose disadvantage on the roll.
when told, costs 1 stress, becomes "Move" (attackers have disadvantage) until attacked, if "an attack is aimed at it"

When the Toad is hit, you can mark a Stress. If you do, the attacker loses a Hope.
when it is hit, costs 1 stress, target loses 1 hope

After a firing, the Toad clears an HP.
when told, clears 1 hp, if "After a firing"

Costs 2 Fear. All PCs within Close range mark a Stress.
costs 2 fear, all in close, target marks 1 stress

Mark Stress. Attack, Far. Hit: 1d6 mag, Vulnerable.
costs 1 stress, attack, in far, 1d6 magic, makes vulnerable

All in Close: Finesse Reaction Roll. Fail: 2 Stress, Pass: 1 Stress.
all in close, finesse reaction, target marks 2 stress, target marks 1 stress on a success

Ally in Far defeated: gain a Fear.
when an ally falls, gain 1 fear, within far

Trigger: The Toad takes magic damage. Effect: Clear a Stress.
when it takes damage, clears 1 stress, only magic

+1 Difficulty while hot.
stance, evasion +1

In the dark, the Toad has advantage on attacks.
advantage, if "In the dark", only attacks

Should the Toad suffer Major damage, she gets pushed back and is Vulnerable untill she acts.
when it takes damage, becomes vulnerable until acts, only major

when someone kicks the kiln spend a fear to deal 1d4 magic damage to them
when told, costs 1 fear, 1d4 magic, if "someone kicks the kiln"

Enemys in Close range lose a Hope.
all in close, target loses 1 hope

Spend a Fear to topple a shelf. Anyone under it has to make a Finesse Reaction Roll or mark a Stress.
costs 1 fear, all, finesse reaction, target marks 1 stress, if "Anyone under it"

The Toad croaks. Everyone who can hear it marks a Stress.
all, target marks 1 stress, if "Everyone who can hear it"

Spend a Fear to lob a jug at a PC. The target and anyone within Melee range of them mark a Stress.
costs 1 fear, all, target marks 1 stress, if "The target and anyone within Melee range of them"

While rain falls, the Toad's allies have advantage.
when told, all allies, makes "Affected (advantage)" (advantage) until "this no longer holds", if "rain falls"

The Toad's attacks against Vulnerable targets deal double damage.
double damage, if target is vulnerable, only attacks

When the Toad hits while Hidden, it deals an extra 1d4 damage.
damage +1d4, if it is hidden, only attacks

The Toad takes 1 less damage from magic.
reduce 1, only magic

Once the Toad has marked 3 or more HP, it clears all Stress and any conditions.
when it marks hp, clears all stress, ends all conditions, if hp marked >= 3, once per scene

When the Toad dies, it can attack a PC within Melee range before being defeated.
when it falls, may, standard attack, in melee

When the Toad dies, roll a d4. On a 4, it rises with 2 HP.
when it falls, clears 2 hp, if 1d4 = 4

Start a Countdown (3) that goes down when a PC rolls with Hope. At zero, gain a Fear.
starts countdown 3 | when an enemy rolls, ticks 1, only hope | when it ends its countdown, gain 1 fear

Attack a PC, with advantage if they are Restrained. On a hit, deal 1d4 magic damage, or 2d4 if they are Vulnerable.
attack, 1d4 magic, advantage if target is restrained, 2d4 instead if target is vulnerable

Attack a PC. On a hit, deal 1d4 magic damage and gain a Fear if they mark HP.
attack, 1d4 magic, gain 1 fear if hp dealt >= 1

Attack a PC. On a hit they are Glazed (-1 to Finesse) until rest.
attack, makes "Glazed" (finesse -1) until rest

Attack a PC. On a hit they are Restrained (escape DC 12).
attack, makes restrained until "escape DC 12"

Each PC within Close range takes 1d6 magic damage (Finesse Reaction Roll for half).
all in close, finesse reaction, 1d6 magic, half on a success

Each PC must make a Finesse Reaction Roll, marking 3 Stress on a failure or 1 Stress on a success.
all, finesse reaction, target marks 3 stress, target marks 1 stress on a success

Drain a Hope from a PC the Toad can see.
target loses 1 hope

Restrain a PC until after the kiln's next firing.
makes restrained until "after the kiln's next firing"

When a PC hits the Toad, spend a Fear to make them reroll their Hope Die.
defense, reroll hope die, costs 1 fear

All allies within Close range clear an HP. Each ally clears a Stress.
all allies in close, target clears 1 hp, target clears 1 stress

An ally marks a Stress, and they deal an extra 2 damage until they rest.
an ally, target marks 1 stress, makes "Affected (deal an extra 2 damage)" (damage +2) until rest

Become Hidden. Its next attack deals an extra 1d4 damage.
becomes hidden, becomes "Move" (damage +1d4, only attacks) until attacks

Attack a PC. Deals 1d6 magic damage and clears an HP.
attack, 1d6 magic, clears 1 hp

Spend a Fear to croak. Up to two allies immediately take the spotlight.
costs 1 fear, spotlights 2 allies

When a PC attacks the Toad and misses, they must mark a Stress from the fumes.
when it is missed, target marks 1 stress

Magic attacks do half damage to the Toad.
resist magic

When one of its allies is defeated, the Toad gets +1 to hit until the end of the scene.
when an ally falls, becomes "Move" (rolls +1, only attacks) until scene

Make two standard attacks, each with disadvantage.
standard attack, makes 2 attacks, disadvantage

Roll to hit a PC. Either way, become Hidden.
attack, becomes hidden always

When the Toad goes down, gain a Fear.
when it falls, gain 1 fear

The first time the Toad is defeated, roll a d4. On a 3+, it rises with 1 HP.
when it falls, clears 1 hp if 1d4 >= 3, once per scene

When hit, roll d8. 7+: no damage.
reduce all, if 1d8 >= 7, only attacks

Become Glossy. The Toad is Hidden until it attacks.
becomes "Glossy", becomes hidden until attacks
"""

# None of these may be played: each would be read as its opposite, or as more than it says.
UNPLAYED = [
    "Mark a Stress to shield a target for 1d6 damage.",
    "The Toad can sit on a PC. When it does so, the PC marks a Stress.",
    "Spend a Fear to glow red. Attackers within Melee range take 1d4 magic damage.",
    "All PCs within Close range mark a Stress. Costs 2 Fear.",
    "Spend a Fear to mark a potter. The Toad has advantage on attacks against the marked target.",
    "Summon two Cinder Newts. They hatch after the next firing.",
    "All PCs within Close range mark a Stress. Targets in aprons don't mind.",
    "Deal 1d6 magic damage to a PC and to itself.",
    "Seated on a wheel, the Toad gains a +2 bonus to its Difficulty.",
    "Cold air stiffens the Toad. It has disadvantage on attacks.",
    "The Toad deals double damage to pots and pans.",
    "The Toad has advantage on attacks against PCs who have marked HP in the scene.",
    "When a PC rolls with Fear, gain 3 Fear.",
    "When a spell would stain the Toad, spend a Fear to negate it.",
    "Spend a Fear to fill all within Close range with hope. Targets must make a Presence Reaction Roll.",
    "All allies clear a Stress and all PCs gain a Hope.",
    "Mark a Stress to gain advantage on all attacks.",
    "When the Toad heals an ally, they clear a Stress.",
    "Deal 3d6 magic damage to all PCs within Close range. Targets in cover shrug.",
    "When the Toad rolls a 2 for damage, it can reroll it.",
    "The Toad must mark a Stress to make a standard attack.",
    "Spend a Fear to croak. The nearest ally and the target mark a Stress.",
    "Spend a Fear to devour an ally and clear 2 HP.",
    "Choose an ally that loses all its HP. All PCs within Close range mark a Stress.",
    "Spend a Fear to make an attack, spitting at every foe in sight. On a success, deal 2d6 magic damage.",
    "Make a standard attack against all targets within Close range. Those in cover take half.",
    "When a PC succeeds on an action roll, mark a Stress to make them reroll. A second success earns them 2 Hope.",
    "Spend a Fear to make a target Vulnerable. They shake it off when the Toad takes damage.",
    "Mark a Stress to deal double damage. The attack is easier to dodge.",
    "Spend a Fear to clear 3 HP. Afterwards the Toad falls asleep.",
    "When a PC hits an ally, they mark a Stress.",
    "When a PC damages the Toad, they become Hidden.",
    "When the Toad would take Severe damage, the attacker marks a Stress.",
    "When the Toad takes damage, spend a Fear to teleport the attacker away. It then makes an attack against them.",
    "The Toad is immune to magic damage. While it is wet, this trait doesn't function.",
    "When the Toad is defeated, any PC who marks HP also loses a Hope.",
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
    "When a creature dies, its allies mark a Stress.",
    "Mark a Stress to glow. Its next attack has advantage, and then it is Vulnerable until it acts.",
    "Targets within Close range of each other can swim.",
    "The Toad clears 1 HP for every fly that it has eaten.",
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
    "When it acts, it clears a HP. If it is dry, this doesn't happen.",
    "When it acts, it clears a HP. Frost suppresses this.",
    "Spend a Fear to clear 2 HP. If it is wet, nothing happens.",
    "The Toad sits on a newt, killing it. The Toad clears a HP.",
    "Make a standard attack. This doesn't deal damage.",
    "When it hits, gain a Fear. This doesn't work on potters.",
    "Spend an ember token to flare. All PCs must succeed on an Agility Reaction Roll or take 2d6 magic damage.",
    "Until the next roll with Fear, a PC who hops must make an Agility Reaction Roll or mark a Stress.",
    "The Toad's Difficulty is reduced by 1 after each hop.",
    "The Toad or an ally sips tea and clears a Stress.",
    "Choose a PC and spotlight these Minions.",
    "If a PC rings a bell, it backs away and has disadvantage on its next roll.",
    "Each PC loses a Hope. Anyone unable to lose 3 Hope marks a Stress instead.",
    "Spend a Fear to spotlight all allies. They share one roll.",
    "Mark a Stress to command two allies to attack.",
    "Spend a Fear to summon a Clay Wall.",
    "Spend a Fear to fly into a rage.",
    "Attack a PC. On a hit, steal a boot instead. It can only do this in the kiln.",
    "Clear 2 HP. The Toad cannot use this without giving up its supper.",
    "When it takes damage, halve it. This only works against arrows.",
    "When a PC names the Toad, he marks 2 HP.",
    "Deal 1d6 magic damage to a PC, if it is hot they also lose a Hope.",
    "Attack a PC with advantage if it is raining.",
    "The Toad spills everyone it is holding. They each take 1d6 physical damage.",
    "The Toad is immune to magic damage unless the kiln is cold.",
    "The Toad can hop up to Far range and still attack.",
    "Attacks that deal magic damage to the Toad crack its glaze.",
    "Rolls to climb have advantage.",
    "Attacks made by the Toad against pots have advantage.",
    "The first attack against the Toad has disadvantage.",
    "When the Toad touches water, 2d6 magic damage.",
    "At 3, gain 2 Fear.",
    "When the Toad dies, it returns with 3 HP at the next firing.",
    "When a PC rolls with Hope, spend a Fear to change it to a success with Fear.",
    "The target and all allies within Close range clear a Stress.",
    "The Toad gulps a newt, defeating it. She clears an HP.",
    "Spend a Fear to create a Glaze Pot within Close range. It smokes.",
    "All PCs must make a Presence Reaction Roll to approach the Toad.",
    "When an ally takes damage, mark a Stress to deal 1d6 magic damage to them.",
    # The notation cannot change only the rolls that the table picks out.
    "Attacks against the Toad from outside the kiln have disadvantage.",
    "Rolls to pat the Toad take a -2 penalty.",
    "PCs have advantage on rolls to flatter the Toad.",
    # A price is neither parted from what it buys, nor played as an effect.
    "Spend a Fear, and a PC within Far range who can smell the glaze must make an Instinct Reaction Roll.",
    "The Toad marks a Stress and attacks a PC in Close range. On a hit, deal 1d6 magic damage.",
    "The Toad marks a Stress and clears 2 HP.",
    # Whom it falls on is not certain, or is more than was read.
    "When an attack against the Toad misses, spend a Fear to make them Hidden.",
    "When the Toad is hit, mark a Stress to give them advantage on their next attack.",
    "When an attack against the Toad hits, you can make it Vulnerable.",
    "Spend a Fear to let the Toad and an ally clear a Stress.",
    "Spend a Fear to turn an ally and itself Hidden.",
    # "Any" may be one, or each.
    "Hop to any PC within Close range and make a standard attack.",
    "Spend a Fear to make any ally within Close range Hidden.",
    # A rule is neither flavour nor a part of a test.
    "Lift every magical effect from PCs within Close range. They lose a Hope.",
    "Remove the wards of a PC within Close range. They lose a Hope.",
    "A PC makes an Agility Reaction Roll if they fail their boots melt.",
    "A PC in Close range marks a Stress, if they scream the roof falls in.",
    "If the Toad hops twice and then hits a PC, they take 2d6 physical damage.",
    "A PC takes 2d6 physical damage if the Toad rolls downhill before hitting them.",
    # An attack on several is not an attack on one.
    "Make an attack roll and hold it up to each PC in the kiln. On a hit, deal 1d6 magic damage.",
]

# What plays by itself, and then a price, a limit or a drawback that cannot be read.
RESTRAINED = [
    ("Make two standard attacks", ". Each must be aimed at a different PC."),
    ("Make a standard attack", ". It can't target anyone who is seated."),
    ("Attack a PC for 1d6 magic damage", ". It carries four darts."),
    ("Attack a PC for 1d6 magic damage", ". Two jars."),
    ("The Toad clears 2 HP", ". Needs wet clay."),
    ("The Toad clears 2 HP", ". There must be smoke nearby."),
    ("Quiz a PC. If they guess its name, they gain a Hope", ". A bad guess gives you a Fear."),
    ("If a PC bows, they clear a Stress", ". If they don't, they mark a Stress."),
    ("Start a Countdown (3)", ". It ticks down each hour."),
    ("An ally in Close range clears 2 HP", ", costs 1 Fear."),
    (
        "The Toad gains a +1 bonus to its Difficulty against one thrown pot",
        ". To do so, it must mark a Stress and squat.",
    ),
    ("Mark a Stress to clear 2 HP on an ally", ". Each ally can have this only once per scene."),
    ("Mark a Stress to clear 2 HP", ". It cannot use this action while the kiln is cold."),
    ("Spend a Fear to summon a Cinder Newt", ". This only works at dusk."),
    ("Spend a Fear to summon a Cinder Newt", ". The kiln is small. It holds three at most."),
    ("Spend a Fear to make a PC Glazed", ". Only two PCs can be Glazed at a time."),
    ("A PC must pass an Agility Reaction Roll or mark a Stress", ". On a success, they are immune to it for the day."),
    ("When the Toad takes Severe damage, summon a Cinder Newt", ". The Toad can no longer belch."),
    ("Attack a PC. On a hit, deal 1d6 magic damage", ". Either way she splits a seam and has to mark a Stress."),
    ("Attack a PC. On a hit, deal 1d6 magic damage", ". If it hits nobody, the Toad marks a Stress."),
    ("Attack a PC. On a hit, deal 1d6 magic damage", ". On a miss, it becomes Vulnerable."),
    ("The Toad takes half damage from magic", " and double damage from mallets."),
    ("The Toad is resistant to magic damage", ". If rain falls on its back, they are Vulnerable."),
]

# What can be played of each, and the start of what is left.
IN_PART = [
    ("Attack a PC. On a hit, ur tossed skyward and Restrained.", "attack", "On a hit"),
    ("Attack a PC. On a hit, deal 1d6 magic damage and there winded and lose a Hope.", "attack", "On a hit"),
    (
        "Make a standard attack. On a hit, spend up to 2 Fear, adding 1d4 damage for each.",
        "standard attack",
        "On a hit",
    ),
    ("Attack a PC. On a hit they are Hexed (+2 to damage).", "attack", "On a hit"),
    ("The Toad has advantage on attacks and can't be startled.", "advantage, only attacks", "can't be"),
    ("Attack a PC. On a hit, it clears an HP.", "attack", "On a hit"),
    (
        "Spend a Fear to make a standard attack. It hums when the kiln is hot.",
        "costs 1 fear, standard attack",
        "It hums",
    ),
    ("A PC must make a Finesse Reaction Roll. On a failure, mark a Stress.", "finesse reaction", "On a failure"),
    ("Attack a PC. On a hit, deal 1d4 magic damage and mark a Stress.", "attack", "On a hit"),
    ("Make a standard attack. You can crack a pot or two to add 1d6 damage for each.", "standard attack", "You can"),
    (
        "Restrain a PC. The glaze ruins 3 of their shirts. They can escape with a Finesse Roll.",
        'makes restrained until "they escape with a Finesse Roll"',
        "The glaze",
    ),
    ("Once per day, the Toad clears 3 HP.", 'clears 3 hp, if "Once per day"', "Once per day"),
    ("While flying at dusk, the Toad is immune to magic damage.", "stance, immune magic", "flying at dusk"),
    ("When two PCs roll with Fear, gain a Fear.", 'when told, gain 1 fear, if "two PCs roll with Fear"', "When two"),
    ("Attack a PC. On a hit, deal 1d8 magic damage. If they mark 2 HP, gain a Fear.", "attack, 1d8 magic", "If they"),
    (
        "Attack a PC. On a hit, they lose 2 Hope. If they are short, they mark an HP.",
        "attack, target loses 2 hope",
        "If",
    ),
    ("A PC must pass a Finesse Reaction Roll or be a jug until dawn.", "finesse reaction", "be a jug until dawn."),
    ("Make a standard attack. On a hit, instead of dealing damage, lick them.", "attack", "On a hit, instead"),
    ("Attack a PC. On a hit, steal their boots.", "attack", "steal their boots."),
    ("Have an ally mark an HP and take the spotlight.", "an ally, target marks 1 hp", "take the spotlight."),
    (
        "Each PC must make a Finesse Reaction Roll. Those who fail mark 2 Stress. Those who succeed age 2 years.",
        "all, finesse reaction",
        "Those who fail mark 2 Stress.",
    ),
    ("Restrain a PC. To escape, they must mark 2 Stress.", "makes restrained", "To escape, they must mark 2 Stress."),
    (
        "Restrain a PC. When they break free, two Cinder Newts spawn.",
        "makes restrained",
        "When they break free, two Cinder Newts spawn.",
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
    ["It smells of fear and clay.", "It can fly over PCs unseen.", "It has a thick hide.", "Who fed it?", ""],
)
def test_what_is_not_understood_is_never_story(text):
    assert read(text).plays == "text"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("When the Toad is hit, its Difficulty drops to 12 and it gains a Fear.", "its Difficulty drops to 12"),
        ("It is resistant to magic damage. Silver bypasses this.", "Silver bypasses this"),
        ("When the Toad hits, the target spends a Stress.", "the target spends a Stress"),
    ],
)
def test_the_words_that_stopped_a_reading_are_named(text, words):
    assert stopped_at(DAGGERHEART, "Kiln Toad", "", text) == words


def test_the_turn_that_starts_a_countdown_does_not_tick_it():
    ability = read("The first time it acts, start a Countdown (3). It ticks down when the Toad acts.")
    assert ability.parts == read_parts(
        DAGGERHEART, "when it acts, ticks 1 | when it acts, starts countdown 3, once per scene"
    )


@pytest.mark.parametrize(("benefit", "restraint"), RESTRAINED)
def test_a_price_a_limit_or_a_drawback_that_is_left_takes_the_rest_with_it(benefit, restraint):
    assert (read(f"{benefit}.").plays, read(benefit + restraint).plays) == ("whole", "text")


def test_an_action_is_never_read_as_a_reaction():
    text = "A PC within Close range who can smell the glaze must mark a Stress."
    assert (read(text, label="Passive").plays, read(text, label="Action").plays) == ("whole", "text")


def test_an_action_is_never_read_as_always_holding():
    text = "The Toad pulls on its lid. It is resistant to physical damage."
    assert (read(text, label="Passive").plays, read(text, label="Action").plays) == ("whole", "text")


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("Reaction", "When the Toad hits, it gains a +1 bonus to damage rolls."),
        ("Passive", "The Toad attacks twice when it acts."),
    ],
)
def test_what_may_mean_something_else_under_its_label_is_left(label, text):
    assert read(text, label=label).plays == "text"


def test_a_minions_text_that_disagrees_with_its_name_is_left():
    assert read("For every 7 damage, defeat another Minion.", name="Minion (3)").plays == "part"


def test_a_limit_in_the_file_that_is_not_counted_leaves_it_all():
    assert read("Clear 2 HP.", uses="1 per day").plays == "text"


def test_a_way_to_move_is_text():
    assert read("The Toad can swim. After attacking, it can leap up to Far range.").plays == "text"


@pytest.mark.parametrize(
    ("name", "label", "text", "line"),
    [
        ("Minion (3)", "", "Any damage defeats it.", "minion 3"),
        ("Minion (1\ue542)", "", "For every 12 damage, defeat another Minion.", "minion 12"),
        ("Relentless (2)", "", "", "relentless 2"),
        ("Horde (1d4+1)", "", "Fewer toads bite less.", "1d4+1 instead, only standard, if bloodied"),
        ("Glaze (1/scene)", "", "When it takes damage, reduce it by 2.", "reduce 2, once per scene"),
        ("Bask", "Action", "When the Toad is by a kiln, it clears a HP.", 'clears 1 hp, if "the Toad is by a kiln"'),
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


def test_the_other_game_has_its_own_types():
    assert read("It resists fire and cold damage.", ASPECT).parts == read_parts(ASPECT, "resist fire/cold")
    bite = read("Mark a Stress to deal 2d6 acid damage to a target.", ASPECT)
    assert bite.parts == read_parts(ASPECT, "costs 1 stress, 2d6 acid")
    assert read("Spend a Fear to deal 2d6 acid damage to a target.", ASPECT).plays == "text"


def test_damage_of_a_type_that_the_game_lacks_is_left():
    assert read("Deal 2d6 acid damage to a target.").plays == "text"

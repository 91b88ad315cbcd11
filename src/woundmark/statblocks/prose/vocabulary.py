"""The words that the reader knows, and which of them can never be passed over as flavor."""

import re

# The first word of each group stands for the rest. A hyphen joins two words.
_SAME = """
a an; 1 one; 2 two; 3 three; 4 four; 5 five; 6 six; 7 seven; 8 eight; 9 nine; 10 ten; 12 twelve; 20 twenty;
be is are was were been being remain remains; become becomes becoming; have has having; do does doing;
can may could; cant can't cannot; do-not don't doesn't didn't; be-not isn't aren't wasn't; not won't; they-be they're;
they-have they've; they them; their its his her; ~ he she him itself himself herself; when whenever anytime;
mark marks marking; clear clears clearing heal heals healing regain regains regaining recover recovers restore restores
regenerate regenerates;
take takes taking suffer suffers suffering; deal deals dealing inflict inflicts inflicting; lose loses losing;
gain gains gaining get gets receive receives receiving earn earns; spend spends spending pay pays expend expends;
make makes making; force forces forcing cause causes causing compel compels; use uses using; give gives giving grant
grants granting; roll rolls rolling; attack attacks attacking; hit hits hitting; miss misses missing; cost costs;
succeed succeeds succeeded succeeding; pass passes; fail fails failed failing; summon summons summoning;
spotlight spotlights spotlighting; reduce reduces reducing; increase increases increasing; halve halves halving;
add adds adding; end ends ending; act acts; trigger triggers triggered; tick ticks; activate activates; move moves
moving; ignore ignores ignoring; resist resists; replace replaces replacing; split splits splitting; drop drops;
transform transforms transforming; spawn spawns; appear appears; destroy destroys destroying; reroll rerolls re-roll;
hp hps hitpoint hitpoints; slot slots; token tokens; damage dmg; armor armour; threshold thresholds; save saves;
standard basic normal regular usual; extra additional further; more greater higher worse above; less fewer lower;
pc character player enemy foe opponent hero victim adventurer; pcs characters players enemies foes opponents heroes
victims adventurers; half halved; spell spells; critical crit crits; scene encounter combat battle fight;
you gm; attack atk; until til till; someone somebody; everyone everybody;
anyone-who whoever; and &; ally friend; allies friends;
anyone anybody anything; hit lands; defeated slain killed destroyed; die dies; toward towards; on upon;
against vs versus; close close-range; far far-range; immunity immunities; resistance resistances;
"""
FILLERS = ["immediately", "instantly", "also", "then", "additionally", "currently", "temporarily", "already", "will"]
FILLERS += ["simply", "forcibly", "finally", "furthermore", "directly", "permanently", "temp", "automatically"]
PLAIN: dict[str, tuple[str, ...]] = dict.fromkeys(FILLERS, ())
for _group in _SAME.split(";")[:-1]:
    _first, *_rest = _group.split()
    PLAIN |= dict.fromkeys(_rest, tuple(_first.split("-")))
PLAIN |= dict.fromkeys(":;—–=→", (",",))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


CONDITIONS = word_set("vulnerable restrained hidden")
# Conditions that homebrew writes with no capital.
AFFLICTIONS = word_set(
    "poisoned stunned dazed cursed blinded frightened charmed paralyzed petrified burning bleeding ignited slowed "
    "weakened silenced deafened prone asleep confused frozen chilled diseased grappled terrified sickened invisible "
    "unconscious incapacitated entangled immobilized"
)
# What woundmark keeps. A sentence that speaks of one of these and is not played is `left`.
KEPT = CONDITIONS | word_set(
    "damage hp stress hope fear slot summon advantage disadvantage evasion difficulty threshold resistant resistance "
    "resist immune immunity vulnerability countdown token spotlight spotlighted reroll bonus penalty proficiency "
    "phy mag restrain restrains restraining conditions spawn"
)
# These must be accounted for too, but do not by themselves show that a sentence changes anything.
RULES = KEPT | word_set(
    "attack roll reaction successful dice modifier defeated armor succeed fail success failure critical half"
)
# A word that may qualify what came before it, as well as what follows.
HEDGES = word_set(
    "if unless except when while until instead only each every per or but provided rather otherwise before after next "
    "again either whether twice double doubled triple start beginning long later whichever first-time next-time "
    "during depending excluding"
)
# A word that may turn what follows into its opposite, or make it someone else's.
DOUBTS = word_set(
    "not no cant never neither nor none without avoid avoids avoiding prevent prevents ignore negate negates would "
    "ally allies allied adversary adversaries minion minions kin remove removes removing stop stops following "
    "try tries attempt attempts might whose once unable refuse refuses pretends threatens chance rarely seldom "
    "sometimes occasionally nobody cease ceases"
)
# What creatures do when they come into the scene. The second sort means that only straight after a name.
ARRIVES = "appear|arrive|emerge|shows? up|pops? up"
BRINGS = "puts?|adds?|brings? in|creates?|releases?|unleash(?:es)?|hatch(?:es)?|leaves? behind"  # several, by name
COMES = "(?:spawn|climb|come|crawl|burst|rise|join|hatche?|spill|pour|rushe?|step|claw|swarm|drop|pop|enter|answer"
COMES += r"|erupt|form)s?\b"
# No phrase plays these, so a sentence that has one is left, whatever else of it is played.
SPARES = (
    r"unaffected|no effect (?:on|against)|not (?:affected|affect|trigger|work|apply|benefit|function|happen|activate)"
    r"|(?:stops?|suppress(?:es)?|disables?|prevents?|cancels?|negates?) this|(?<=, )(?:it|they|~) (?:do not|cant)(?= $)"
    r"|this (?:trait |feature |ability )?(?:fail|stops|ceases|be (?:disabled|suppressed|negated|lost|inactive))"
)
SLIPS = re.compile(
    rf" (?:{SPARES}|including ~|do (?:it|this|so) again|repeat (?:this|it|the)|double it|back to life"
    r"|(?:lose|skips?) their next (?:action|turn|spotlight)"
    r"|(?<=^ )(?:if|while) (?!.*(?:succe|pass|miss|fail)).* nothing happens) "
)
HEALS = re.compile(r"(?i)\b(?:heal|healing|regenerate)s?\b")
DETERMINERS = word_set("the a this that these those their any each all every another its 's other")
KNOWN = RULES | HEDGES | DOUBTS | DETERMINERS
# Capitals that name neither a creature nor a condition.
TERMS = KNOWN | word_set(
    "agility strength finesse instinct presence knowledge spellcast melee very close far range minor major severe "
    "massive pc pcs you tier hit point points die experience target targets loop action passive physical magic direct "
    "dc i on the mark spend make take deal gain lose clear move they it rest short session scene gm phase npc"
)

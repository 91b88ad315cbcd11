"""Other ways to say what the phrases know, put into their words and their order before a sentence is read."""

import re

from woundmark.statblocks.prose.grammar import SHARED, Pattern

SHARED["turn"] = "turn|turns|spotlight|spotlights|activation|action|actions"
SHARED["condition"] = "effect|condition|curse|poison|hex|charm|mark"
SHARED["weather"] = "wave|wall|storm|cloud|gust|bolt|blast|ring|pillar|torrent|blizzard|fog|barrier|dome|circle|rain"
SHARED["hindered"] = "<roll action [roll]|roll|attack [roll]> (have|be made (with|at)) disadvantage"
# "keys: pattern > words". A rule is tried if the sentence has one of its keys, and `$x` is what `<x …>` stood for.
_RULES = """
# Negations. No effect is read after a "not".
unable able forbidden: be (unable|not able|forbidden) to > cant
lose: lose [their|the|this|all|any] ?(resistance|immunity|advantage|disadvantage|[a] SIGNED) > not
from: from ?(be|become|take|mark|gain|lose|deal|make|clear) > not
not: do not (succeed|pass) > fail
not: do not fail > succeed
fail: fail to hit > miss
fail: fail to > do not
marked: have not marked [any|a] > have marked no
# When, and until when.
soon event reaction response: as soon as|in the event that|(as a reaction|in response) to > when
should assuming provided providing: (should|[,] (assuming|provided|providing) [that]) ?(~|they|it|a|the) > if
start beginning end: at the (start|beginning|end) of [each of|each] (their|~ 's) {turn} > when they act
hidden: START (~|it|they) (start|starts|begin|begins) [the|each|every|a] scene ?(hidden) \
> at the start of the scene , ~ be
critical natural: (scores|roll|hit|gain) a (critical hit|natural 20) > critical
hit miss: attack <whom [~|a WORD]> and <result hit|miss> ?(,) > $result $whom
force: a attack (from|by) ~ ?(force) > ~ 's attack
force: if (this|it|(this|the|that) (attack|damage)) force (they|the target) to <what mark [a|any] hp> \
> if the target $what from this attack
if: if (this|(this|the|that) attack) deal <what {severity} [or more] damage> > if the target take $what from this attack
1: from 1 ?([single] attack) > from a
marked: have marked ?(hp|stress) > have marked any
only: have only ?(NUM) > have
once: this [WORD] [can] only (works|happen|happens|trigger|be used) once [per scene] END > once per scene
again: this WORD cant be used again until ~ (refreshes|recharges) it [with (their|the) [WORD]* END] > once per scene
end: (this|the|that) {condition} end (when|if|once) > this lasts until
until: or until > or
rest remainder: START for the (rest|remainder) of (the|this) scene > until the end of the scene
death: <word when|on|after> death > $word ~ die
instead: START instead of attack , > so
# Who.
defeated: <who who|that|pc|creature> defeated ?(~|it|they|a|the) > $who defeats
wounded damaged hurt: <who who|that|pc|creature> (wounded|damaged|hurt) ?(~|it|they|a|the) > $who damages
attacked: <who who|that|pc|creature> attacked ?(~|it|they|a|the) > $who attack
struck: <who who|that|pc|creature> struck ?(~|it|they|a|the) > $who hit
missed: <who who|that|pc|creature> missed ?(~|it|they|a|the) > $who miss
environment: START [the|all] pcs <what [!(while) WORD]* [!(while) WORD]*> [while] in this environment END \
> all pcs in the scene $what
1: this 1 ?(clear|gain|mark|take|become|can) > ~
their: <at against|to|on> their ?(END|,|have|be|until) > $at ~
adversaries allies: pcs (and|or) (adversaries|allies) [alike] > creatures
allies: ~ and <whom [all] [their] allies [within {range}]> [each] <what clear (a|COUNT) {track}> \
> ~ $what and $whom $what
clear: <what clear (a|COUNT) {track}> <on on|from> ~ and ?(a|all|1|up) > $what and $what $on
against: START against <whom WORD [WORD]* [WORD]*> , <what (~|it) (deal|have|gain) [WORD]* [WORD]*> END \
> $what against $whom
extra: <whom (vulnerable|restrained|hidden) (targets|pcs|creatures)> take <what [a] extra COUNT [WORD] damage> \
from ~ ['s attack] END > ~ deal $what to $whom
# Rolls, and what follows from them.
attack: <and and> attack END|roll to attack > $and make a attack
again: attack again > make another attack
fail: START <whom {them} [within {range}]> (who|that) fail a \
<roll {trait} [or {trait}] (reaction roll|save) [[dc] NUM]> > $whom must succeed on a $roll or
avoid: <roll (roll|save) [[dc] NUM]> to avoid ?(take|mark|lose|become|be) > $roll or
deal force means: [on] a [successful] <result hit|success|failure> (?(deal COUNT|force)|means) > on a $result ,
means: START <result success|failure> means > on a $result ,
success: <verb mark|lose> <n a|COUNT> <track {track}> on a failure [,] (or|and) [mark|lose] <m a|COUNT> [{track}] \
on a success > $verb $n $track on a failure , on a success $verb $m $track
if: [,] or <what (mark|take) [WORD]*> <unable if they (cant|have (none|no hope))> END > , $unable , $what
only: <result on a success [,] [they]> only ?(mark|lose|take) > $result
successful: on a successful 1 > on a success
unaffected affected: <who (succeed|pass) [on (the|this|their) [reaction] (roll|save)]|success [,] [they|the target]> \
be (unaffected|not affected) END > $who take no damage
either: <verb must|can> either > $verb
reroll: attacker to reroll END > attacker to reroll the attack
# Effects.
token: fear token > fear
pool: add <n a|COUNT> fear to (your|the|their|you 's) [WORD] pool > you gain $n fear
generate generates: (generate|generates) ?((a|COUNT) fear) > gain
remove removes: (remove|removes) ?((a|COUNT|all) stress) > clear
hide hides: <who to|can|~|it> (hide|hides) ?(END|until) > $who become hidden
armor: (bypass|bypasses|bypassing|pierces|piercing) ?(armor) > ignore
armor: (this|the) damage ignore armor > this damage cant be reduced by armor
reduced: START [[all|the] damage (from|dealt by)] <what (~ 's|their) [standard] attack> ['s damage] \
cant be reduced (by|with) (armor|slot) > $what deal direct damage
immunity: START condition immunity , > cant be
resistance immunity: START damage <how resistance|immunity> , > $how to
die: reduce <whom the pcs|the target> 's <which hope|fear> die to a <die DICE> > $whom use a $die as their $which die
prone: <joint and|or|,> knocked prone > $joint be prone
add: add [a] <n SIGNED> [bonus] to (~ 's|their|the|a) <roll [next] attack roll> > gain $n to $roll
add: <what add COUNT to the damage> of (a|their|~ 's) attack > $what
disadvantage: the target 's next {hindered} > the target have disadvantage on their next $roll
disadvantage: their next {hindered} > they have disadvantage on their next $roll
drop decreases: <what difficulty|evasion> (drop|decreases) by > $what reduce by
resistance immunity: START [~|it] [have] <type physical|magic> [damage] <how resistance|immunity> END \
> $how to $type damage
less: less damage from <type physical|magic> (attack|sources) > less $type damage
less: take <n COUNT> less <what [WORD] damage> [from (any|each|every|all) (attack|hit|source|sources)] \
> reduce $what by $n
ignore: ignore the first <n NUM> [points of] <what [WORD] damage> from (any|each|every) (attack|hit) \
> reduce $what by $n
less reduce: mark (1|a) less hp|reduce the (severity [of (the|that) (damage|attack)]|[number of] hp marked) \
by (a|1) [threshold|step] > reduce damage by 1 step
# The rules' words, used for story.
as: spend fear as (standard|always) [to spotlight (they|it|~)] > so
environmental structural collateral: (force|deal) (environmental|structural|collateral) damage > wrecks
summon: summon a [WORD] {weather} \
[of (fire|flame|ice|water|stone|wind|lightning|thorns)] ?({stop}|that|around|over|to|within) > weather
"""
_BY_KEY: dict[str, list[tuple[Pattern, str]]] = {}
for _keys, _source, _said in re.findall(r"(?m)^(\w.*?): (.*) > (.*)", _RULES):
    _rule = Pattern(_source), re.sub(r"\$(\w+)", r"{\1}", _said)
    for _key in _keys.split():
        _BY_KEY.setdefault(_key, []).append(_rule)


def reword(words: list[str], places: list[int]) -> None:
    """`places` says where each word was written. A new word is where the words that it replaces began."""
    for key in sorted(_BY_KEY.keys() & words):
        for pattern, said in _BY_KEY[key]:
            if pattern.firsts.isdisjoint(words):
                continue
            text = " ".join(words) + " "
            for found in reversed(list(pattern.within(text))):
                first, last = text.count(" ", 0, found.start()), text.count(" ", 0, found.end())
                new = said.format_map(found.groupdict("")).split()
                words[first:last], places[first:last] = new, [places[first]] * len(new)

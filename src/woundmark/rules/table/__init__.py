"""The table turns what people say into a legal move, has the engine play it, and gives back values.

This is its door: nothing outside imports its other modules. `Referee` is the way in, and `actions.py` the next stop.
"""

from woundmark.rules.sheets.readings import rest_moves
from woundmark.rules.table.announcing import pay_for_experiences, pay_for_help, say, start_tag_team
from woundmark.rules.table.boosts import add_boosts
from woundmark.rules.table.by_hand import Overrule, add_penalty, set_scars
from woundmark.rules.table.choosing import option_picks_a_part, usable_parts
from woundmark.rules.table.death import Death, DeathMove, Game, LastWords, death_move
from woundmark.rules.table.decider import TableDecider
from woundmark.rules.table.downtime import (
    Pick,
    Rested,
    check_nothing_waits,
    end_scene,
    make_moves,
    rest,
    suggested_moves,
)
from woundmark.rules.table.legality import lacks_spellcast, most_targets, unmet_test, why_barred, why_not, why_not_for
from woundmark.rules.table.levels import level_up
from woundmark.rules.table.minions import can_fall, check_group, pack_size
from woundmark.rules.table.names import (
    SIDES,
    Summons,
    attack_named,
    holder_named,
    id_in,
    id_named,
    moves_of,
    named,
    ref,
    summons_finder,
)
from woundmark.rules.table.needs import Sandbox, needs_of
from woundmark.rules.table.offers import shown
from woundmark.rules.table.owed import needs_to_answer, needs_to_die
from woundmark.rules.table.real_dice import read_damage
from woundmark.rules.table.referee import Referee
from woundmark.rules.table.repertoire import declarations, is_chosen, usable_moves
from woundmark.rules.table.spending import amount_spent, needs_an_amount
from woundmark.rules.table.stances import switch

__all__ = [
    "SIDES",
    "Death",
    "DeathMove",
    "Game",
    "LastWords",
    "Overrule",
    "Pick",
    "Referee",
    "Rested",
    "Sandbox",
    "Summons",
    "TableDecider",
    "add_boosts",
    "add_penalty",
    "amount_spent",
    "attack_named",
    "can_fall",
    "check_group",
    "check_nothing_waits",
    "death_move",
    "declarations",
    "end_scene",
    "holder_named",
    "id_in",
    "id_named",
    "is_chosen",
    "lacks_spellcast",
    "level_up",
    "make_moves",
    "most_targets",
    "moves_of",
    "named",
    "needs_an_amount",
    "needs_of",
    "needs_to_answer",
    "needs_to_die",
    "option_picks_a_part",
    "pack_size",
    "pay_for_experiences",
    "pay_for_help",
    "read_damage",
    "ref",
    "rest",
    "rest_moves",
    "say",
    "set_scars",
    "shown",
    "start_tag_team",
    "suggested_moves",
    "summons_finder",
    "switch",
    "unmet_test",
    "usable_moves",
    "usable_parts",
    "why_barred",
    "why_not",
    "why_not_for",
]  # fmt: skip

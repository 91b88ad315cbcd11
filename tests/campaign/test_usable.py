import pytest

from woundmark import BadInput, Forbidden, Sheet
from woundmark.campaign import Player
from woundmark.campaign import commands as c


def usable(table, name, player=None):
    return {each.ability: each.needs for each in table.may_use(name, player=player)}


def teach(table, name, *lines):
    for line in lines:
        table.execute(c.Feature(name, "add", line))


def test_it_lists_what_can_be_started_and_stores_nothing(table):
    stamp = table.stamp
    assert usable(table, "ogre") == {"Attack": ("targets",)}
    assert usable(table, "brak")["Unstoppable"] == ()
    assert table.stamp == stamp


def test_it_names_each_field_that_is_needed(table):
    teach(
        table,
        "mira",
        "Volley: costs any hope, 1d6 per spent mag",
        "Mend: self, either (gain 1 hope) or (becomes hidden)",
    )
    teach(table, "ogre", 'Call: summons 1 ""')
    assert usable(table, "mira").items() >= {"Volley": ("targets", "spend"), "Mend": ("option",)}.items()
    assert "Call" not in usable(table, "ogre")
    table.execute(c.Add(Sheet("Rat", adversary=True, hp=1, evasion=9), library=True))
    assert usable(table, "ogre")["Call"] == ("option",)


def test_a_price_a_limit_or_a_test_bars_it(table):
    teach(table, "ogre", "Roar: costs 1 stress, 1d6 phy", "Gulp: once per scene, 1 phy")
    teach(table, "ogre", "Stomp: 1d6 phy, if target is restrained")
    assert list(usable(table, "ogre")) == ["Attack", "Gulp"]
    table.execute(c.Use("ogre", "gulp", ("mira",)))
    table.execute(c.Condition("mira", "add", "restrained"))
    assert list(usable(table, "ogre")) == ["Attack", "Stomp"]


def test_a_reaction_is_listed_while_it_is_offered(table):
    teach(table, "ogre", "Lash: when it takes damage, may, 1d6 phy", "Trap: when told, 1d6 phy")
    assert list(usable(table, "ogre")) == ["Attack", "Trap"]
    table.execute(c.Attack("brak", "ogre", rolled="15 hope"))
    assert usable(table, "ogre")["Lash"] == ()


def test_a_boost_is_listed_while_it_would_change_the_latest_roll(table):
    teach(table, "brak", "Smite: costs 1 stress, damage +1d6")
    assert "Smite" not in usable(table, "brak")
    table.execute(c.Attack("brak", "ogre", rolled="3 hope"))
    assert "Smite" not in usable(table, "brak")
    table.execute(c.Attack("brak", "ogre", rolled="15 hope"))
    assert usable(table, "brak")["Smite"] == ()
    table.execute(c.Use("brak", "smite"))
    assert "Smite" not in usable(table, "brak")


def test_a_druid_has_the_forms_of_their_tier(table):
    table.execute(c.Add(Sheet("Fen", "druid")))
    assert usable(table, "fen")["Pack Predator"] == ()


def test_the_fallen_can_start_nothing(table):
    table.execute(c.Mark("ogre", 97))
    assert usable(table, "ogre") == {}


def test_a_player_learns_only_of_their_own_character_and_those_in_sight(table):
    player = Player(table.creature("brak").id)
    teach(table, "brak", "Finish: 1d6 phy, if target is vulnerable")
    table.execute(c.Condition("ogre", "add", "vulnerable"))
    assert "Finish" in usable(table, "brak", player)
    table.execute(c.Hide("ogre"))
    assert "Finish" not in usable(table, "brak", player)
    for name in ("mira", "ogre", "nobody"):
        with pytest.raises(Forbidden, match="only Brak"):
            table.may_use(name, player=player)
    table.execute(c.Players(attack=False))
    assert "Attack" not in usable(table, "brak", player)


def test_a_player_is_not_made_from_a_name():
    with pytest.raises(BadInput, match="character's id"):
        Player("brak")


@pytest.mark.parametrize("method", ["execute", "preview"])
def test_only_a_command_is_taken(table, method):
    with pytest.raises(BadInput, match="This str is not one"):
        getattr(table, method)("attack brak ogre")

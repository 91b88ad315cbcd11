"""Every route, in every role but the GM's, is searched for what only the GM may know."""

import re
from itertools import product

import pytest

from tests.web.test_access import first_message
from woundmark.web.server import ROUTES

SECRETS = r"Lurker|Understudy|Shelfling|Ambuscade|Gloat|Hexfire|Doomclock|Quietclock|Club|\b(?:73|811|977|613|431)\b"
NAMES = {
    "/dialog/{name}": ["block", "sheet", "level", "by-hand", "add", "library", "import", "rest", "odds", "rules"],
    "/panel/{name}": ["move", "creature", "hit", "check", "countdowns", "feature", "forms", "change"],
    "/static/{name}": ["table.js"],
    "/export/{form}": ["json", "csv"],
}


@pytest.fixture
def plotted(table):
    foe = {"adversary": True, "hp": 4, "evasion": 9, "attack": "5 phy"}
    table.do("add", sheet=foe | {"name": "Lurker"}, hidden=True)
    table.do("add", sheet=foe | {"name": "Understudy"})
    table.do("bench", name="Understudy")
    table.do("add", sheet=foe | {"name": "Shelfling"}, library=True)
    table.do("encounter", action="save", name="Ambuscade")
    table.do("countdown", action="add", name="Quietclock", amount=9, hidden=True)
    table.do("fear", action="hide")
    for line in (
        "Gloat: when it is missed, costs 1 fear, target marks 1 stress",
        "Hexfire: all in far, agility reaction, 1d4 mag",
        "Doomclock: when it acts, once per scene, starts countdown 9",
    ):
        table.do("feature", name="Ogre", action="add", feature=line)
    table.do("use", name="Ogre", ability="Hexfire", targets=["Mira"], dice="1 2 3")
    table.do("attack", attacker="Lurker", target="Brak", dice="19")
    return table


def addresses(route):
    names = NAMES.get(route.path, ["attack", "matchups", "armor", "tune"] if "{" in route.path else [""])
    return [re.sub(r"\{\w+\}", name, route.path) for name in names]


@pytest.mark.parametrize("role", ["stranger", "guest", "seated", "players' bot"])
def test_no_route_gives_a_secret_away(plotted, role):
    ids = [f"#{plotted.creature(name)['id']}" for name in ("Ogre", "Lurker", "Understudy")]
    client = {
        "stranger": plotted.browser,
        "guest": lambda: plotted.browser("player"),
        "seated": lambda: plotted.browser("player", "Brak"),
        "players' bot": lambda: plotted.client(Authorization=f"Bearer {plotted.tokens['player']}"),
    }[role]()
    seen = []
    for id in ids:
        for command in (
            {"command": "attack", "attacker": "Brak", "target": id, "rolled": "3 hope"},
            {"command": "attack", "attacker": "Brak", "target": "foes", "rolled": "3 fear"},
            {"command": "attack", "attacker": "Brak", "target": "Lurkr"},
            {"command": "use", "name": id, "ability": "Hexfir"},
            {"command": "dismiss", "name": id},
            {"command": "countdown", "action": "tick", "name": "Doomclok"},
        ):
            seen.append(client.post("/api/commands", json=command).text)
            seen.append(client.post("/api/needs", json=command).text)
            seen += [client.post(path, data=command).text for path in ("/do", "/preview")]
        own_attack = {"command": "attack", "actor": f"#{plotted.creature('Brak')['id']}", "target": id}
        seen.append(client.get("/panel/move", params=own_attack).text)
    for route, id in product(ROUTES, ids):
        query = {"name": id, "ability": "Attack", "attacker": id, "target": id, "page": "prepare"}
        query |= {"command": "attack", "actor": id, "caused_by": id}
        for address in addresses(route):
            if address != "/stream":
                seen.append(client.request("POST" if "POST" in route.methods else "GET", address, params=query).text)
    if role != "stranger":
        seen.append(first_message(client))
        assert client.get("/api/state").json()["fear"] is None
    text = "\n".join(seen)
    assert ("Ogre" in text) == (role != "stranger")
    assert "Internal Server Error" not in text and 'id="fear"' not in text
    assert re.findall(f".{{0,40}}(?:{SECRETS}).{{0,40}}", text) == []

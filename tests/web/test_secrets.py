"""Every route, in every role but the GM's, is searched for what only the GM may know or do."""

import re
from importlib.resources import files
from itertools import product

import pytest

from tests.web.test_access import first_message
from woundmark.web.server import ROUTES

UNSEEN = "Lurker|Understudy|Shelfling|Ambuscade|Quietclock"
ABILITIES = "Gloat|Hexfire|Doomclock|Club|Ironhide|Glamer|Wither|Quagmire"
SECRETS = rf"{UNSEEN}|{ABILITIES}|\b(?:73|811|977|613|431|587|659)\b"
ROLES = ["stranger", "guest", "seated", "players' bot"]


def templates(folder):
    return [each.name.removesuffix(".html") for each in files("woundmark.web").joinpath("templates", folder).iterdir()]


NAMES = {
    "/dialog/{name}": templates("dialogs"),
    "/panel/{name}": templates("panels"),
    "/odds/{question}": templates("odds"),
    "/api/odds/{question}": templates("odds"),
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
    bog = {"name": "Bog", "environment": True, "evasion": 659, "features": ["Quagmire: agility reaction, 1d4 phy"]}
    table.do("add", sheet=bog)
    table.do("countdown", action="add", name="Quietclock", amount=9, hidden=True)
    table.do("fear", action="hide")
    for line in (
        "Gloat: when it is missed, costs 1 fear, target marks 1 stress",
        "Hexfire: all in far, agility reaction, 1d4 mag",
        "Doomclock: when it acts, once per scene, starts countdown 9",
        "Ironhide: reduce 587",
        "Glamer: attackers have disadvantage",
        "Wither: attack, 9 mag, makes restrained",
    ):
        table.do("feature", name="Ogre", action="add", feature=line)
    table.do("use", name="Ogre", ability="Hexfire", targets=["Mira"], dice="1 2 3")
    table.do("use", name="Bog", ability="Quagmire", targets=["Mira"], dice="1 2 1")
    table.do("feature", name="Brak", action="add", feature="Balk: costs 1 stress, defense, reroll")
    table.do("attack", attacker="Brak", target="Ogre", rolled="critical", damage=5)
    table.do("attack", attacker="Lurker", target="Brak", dice="19")
    table.do("use", name="Ogre", ability="Wither", targets=["Brak"], dice="9")
    return table


def test_the_gm_is_told_each_secret_that_is_looked_for(plotted):
    told = "".join(plotted.bot.get(f"/api/{path}").text for path in ("state", "library", "encounters"))
    assert [secret for secret in re.findall(r"[A-Z]\w+|\d+", SECRETS) if secret not in told] == []


def addresses(route):
    return [re.sub(r"\{\w+\}", name, route.path) for name in (NAMES[route.path] if "{" in route.path else [""])]


def client_of(table, role):
    if role == "players' bot":
        return table.client(Authorization=f"Bearer {table.tokens['player']}")
    return table.browser(None if role == "stranger" else "player", "Brak" if role == "seated" else None)


@pytest.mark.parametrize("role", ROLES)
def test_no_route_gives_a_secret_away(plotted, role):
    ids = [f"#{plotted.creature(name)['id']}" for name in ("Ogre", "Lurker", "Understudy", "Bog")]
    client = client_of(plotted, role)
    seen = [client.get("/api/moves?name=Brak&barred=true").text, client.get("/").text]
    balk = {"command": "use", "name": "Brak", "ability": "Balk"}
    seen += [client.post(path, json=balk).text for path in ("/api/needs", "/api/commands")]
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
        if route.path.startswith("/api/"):  # they refuse any parameter that is not theirs
            query = {"name": id} if route.path == "/api/moves" else {}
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


GM_COMMANDS = {
    "add": {"sheet": {"name": "Pal", "hp": 3}},
    "attack": {"attacker": "Ogre", "target": "Mira"},
    "bench": {"name": "Brak"},
    "check": {"names": ["Mira"], "difficulty": 9},
    "choose": {"name": "Mira"},
    "condition": {"name": "Ogre", "action": "add", "condition": "vulnerable"},
    "countdown": {"action": "add", "name": "Mine", "amount": 3},
    "death": {"name": "Mira", "move": "blaze"},
    "dismiss": {"name": "Ogre"},
    "edit": {"name": "Brak", "sheet": {"hp": 12}},
    "encounter": {"action": "save", "name": "Mine"},
    "end-scene": {},
    "fear": {"action": "set", "amount": 0},
    "feature": {"name": "Brak", "action": "add", "feature": "Drain: lose 9 fear"},
    "heal": {"name": "Mira", "boxes": 1},
    "hide": {"name": "Ogre"},
    "hit": {"name": "Ogre", "amount": 9},
    "hope": {"name": "Mira", "action": "gain", "amount": 1},
    "import": {"creatures": []},
    "level-up": {"name": "Brak"},
    "mark": {"name": "Ogre", "boxes": 1},
    "new-session": {},
    "players": {"attack": False},
    "redo": {},
    "remove": {"name": "Ogre"},
    "reread": {},
    "rest": {"kind": "long"},
    "round": {},
    "scale": {"name": "Shelfling", "tier": 2},
    "set": {"name": "Brak", "values": {}},
    "set-rules": {"massive": "all"},
    "spawn": {"name": "Shelfling"},
    "stabilize": {"name": "Brak"},
    "undo": {"entry": 3},
    "use": {"name": "Ogre", "ability": "Hexfire", "targets": ["Mira"]},
}


def test_no_route_gives_a_power_of_the_gms(plotted):
    assert GM_COMMANDS.keys() == plotted.bot.get("/api/schema").json()["discriminator"]["mapping"].keys()
    before, mira = plotted.bot.get("/api/state").json(), plotted.creature("Mira")["id"]
    for role in ROLES:
        client, refused = client_of(plotted, role), 401 if role == "stranger" else 403
        for name, fields in GM_COMMANDS.items():
            command = {"command": name, **fields}
            assert client.post("/api/commands", json=command).status_code == refused, (role, name)
            if all(isinstance(value, str | int) for value in fields.values()):
                assert client.post("/do", data=command).status_code in (400, refused), (role, name)
        as_mira = {"command": "mark", "name": "Mira", "boxes": 1}
        assert client.post(f"/api/commands?player={mira}", json=as_mira).status_code == refused
        assert client.post(f"/do?player={mira}", data=as_mira).status_code == refused
        for route in ROUTES:
            if route.roles == ("gm",):
                for address in addresses(route):
                    method = "POST" if "POST" in route.methods else "GET"
                    assert client.request(method, address).status_code == refused, (role, address)
    assert plotted.bot.get("/api/state").json() == before

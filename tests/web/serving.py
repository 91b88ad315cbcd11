"""A real server and a real browser, for the tests and the benchmark."""

import json
import shutil
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import httpx

# Plain HTTP on a name other than localhost is what phones see, and it lacks some browser features.
HOST = "table.test"


class Server:
    def __init__(self, *options, port=0):
        self.options = options
        command = [sys.executable, "-m", "woundmark", "serve", "--json", "--no-browser", "--host", HOST]
        self.process = subprocess.Popen(
            [*command, "--port", str(port), *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        links = json.loads(line)
        self.gm_url, self.player_url = links["gm_url"], links["player_url"]
        self.port = urlsplit(self.gm_url).port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.tokens = {role: parse_qs(urlsplit(links[f"{role}_url"]).query)["token"][0] for role in ("gm", "player")}
        self.bot = self.client(Authorization=f"Bearer {self.tokens['gm']}")

    def client(self, **headers):
        return httpx.Client(base_url=self.origin, headers=headers, trust_env=False, timeout=30, verify=False)

    def browser(self, role=None, seat=None):
        """A client that acts as a page does: with a cookie and an Origin."""
        client = self.client(Origin=self.origin)
        if role:
            assert client.get("/join", params={"token": self.tokens[role]}).status_code == 303
        if seat:
            client.post("/seat", data={"id": self.creature(seat)["id"]}).raise_for_status()
        return client

    def do(self, command, **fields):
        response = self.bot.post("/api/commands", json={"command": command, **fields})
        assert response.status_code == 200, response.text
        return response.json()

    def creature(self, name):
        return next(each for each in self.bot.get("/api/state").json()["creatures"] if each["name"] == name)

    def stop(self, kill=False):
        """Returns all that the server printed after its links."""
        self.process.kill() if kill else self.process.terminate()
        return "".join(self.process.communicate(timeout=20))


def launch(playwright):
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=path, args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1"])

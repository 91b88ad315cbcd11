"""The server works whatever else is installed or set. Windows and uvloop are stand-ins."""

import asyncio
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from woundmark import NotAllowed
from woundmark.campaign import Campaign
from woundmark.queries import forecast
from woundmark.web import forecaster, server

FIGHTERS = [
    'add Brak --class guardian --attack "d8 phy"',
    'add Rat --adversary --hp 2 --difficulty 10 --attack "3 phy" --to-hit 0',
]
# uvicorn takes whatever can be imported by this name. Like the real one, its loop refuses `process_group`.
UVLOOP = """
import asyncio

class new_event_loop(asyncio.SelectorEventLoop):
    async def subprocess_exec(self, *_, **options):
        raise ValueError("unexpected kwargs: process_group")
"""


def test_a_forecast_runs_with_uvloop_installed(cli, serve, monkeypatch):
    Path("uvloop.py").write_text(UVLOOP)  # `python -m` imports from the current folder
    monkeypatch.setenv("WEB_CONCURRENCY", "4")
    cli(*FIGHTERS)
    assert serve().bot.get("/api/odds/forecast?fights=20&seed=1").json()["win"] > 0.5


def test_a_server_stops_quietly_while_a_page_is_open(cli, serve):
    cli(*FIGHTERS)
    table = serve()
    with table.bot.stream("GET", "/stream") as stream:
        lines = stream.iter_lines()
        next(lines)
        assert table.stop() == ""


@pytest.mark.parametrize("executable", ["", None])
def test_a_forecast_runs_where_python_cannot_start_another(cli, monkeypatch, executable):
    cli(*FIGHTERS)
    with Campaign.open("campaign.woundmark") as campaign:
        battle = forecast.question(campaign, None)
    monkeypatch.setattr(sys, "executable", executable)
    monkeypatch.setattr("woundmark.odds.forecasting.run._WORTH_A_PROCESS", 1)

    async def last():
        return [told async for told in forecaster.figures(battle, forecast.forecast, fights=20, seed=1)][-1]

    with ThreadPoolExecutor(1) as thread:  # a browser's loop may be running in this one
        report = thread.submit(asyncio.run, last()).result()
    assert report.to_json()["win"] == forecast.forecast(battle, fights=20, seed=1).to_json()["win"]


def test_windows_gets_the_loop_that_can_start_a_process(monkeypatch):
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(asyncio, "ProactorEventLoop", lambda: "proactor", raising=False)
    assert server._event_loop() == "proactor"


def test_on_windows_a_forecast_starts_at_low_priority_and_apart_from_ctrl_c(monkeypatch):
    async def start(*_, **options):
        return options

    monkeypatch.setattr(forecaster, "sys", SimpleNamespace(platform="win32", executable="python.exe", path=[]))
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "IDLE_PRIORITY_CLASS", 0x40, raising=False)
    monkeypatch.setattr(asyncio, "create_subprocess_exec", start)
    with ThreadPoolExecutor(1) as thread:
        options = thread.submit(asyncio.run, forecaster._start_worker(is_urgent=False)).result()
    assert (options["creationflags"], "process_group" in options) == (0x240, False)


def what_a_worker_gets(question, *, progress, seconds):
    return os.nice(0), seconds


def test_seconds_count_from_the_asking_and_only_a_page_waits_at_low_priority(monkeypatch):
    async def ask(**options):
        [result] = [told async for told in forecaster.figures(None, what_a_worker_gets, **options)]
        await asyncio.sleep(0.1)  # so that its pipes are closed before the loop is
        return result

    with ThreadPoolExecutor(1) as thread:
        niceness, seconds = thread.submit(asyncio.run, ask(is_urgent=True, seconds=500)).result()
        assert niceness == os.nice(0) and 0 < seconds < 500
        assert thread.submit(asyncio.run, ask(seconds=0)).result() == (min(19, os.nice(0) + 15), 0)
        monkeypatch.setattr(forecaster, "_at_once", asyncio.Semaphore(0))
        with pytest.raises(NotAllowed, match="Time ran out"):
            thread.submit(asyncio.run, ask(seconds=0)).result()


def never_done(question, *, progress, seconds):
    threading.Event().wait()


def test_a_bot_waits_no_longer_than_its_seconds(monkeypatch):
    monkeypatch.setattr(forecaster, "_GRACE_SECONDS", 0.1)

    async def ask():
        with pytest.raises(NotAllowed, match="Give it more seconds"):
            await forecaster.answer(None, None, never_done, seconds=0)
        await asyncio.sleep(0.1)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, ask()).result()

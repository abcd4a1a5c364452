"""A lesson and the workbench in Firefox, which Playwright cannot drive but WebDriver BiDi can."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from scipy import stats
from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
HERE = Path(__file__).parent
ARROW_RIGHT = "\ue014"
NO_CALLS_HOME = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
UNTIL = """new Promise((resolve, reject) => {
  const poll = () => { const found = %s; found ? resolve(found) : setTimeout(poll, 50) };
  setTimeout(() => reject(new Error("It never came true")), 30000);
  poll();
})"""

pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")


class Tab:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.id = self.send("browsingContext.create", type="tab")["context"]
        self.send(
            "browsingContext.setViewport", context=self.id, viewport={"width": 320, "height": 640}
        )

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=60)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.id, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self.id}
        outcome = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert outcome["type"] == "success", (expression, outcome["exceptionDetails"]["text"])
        return json.loads(outcome["result"]["value"])

    def until(self, expression):
        return self.evaluate(UNTIL % expression)

    def type(self, text):
        keys = [{"type": move, "value": key} for key in text for move in ("keyDown", "keyUp")]
        actions = [{"type": "key", "id": "keyboard", "actions": keys}]
        self.send("input.performActions", context=self.id, actions=actions)


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(NO_CALLS_HOME)
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    # It writes to the home folder too, whatever the profile.
    environment = os.environ | {"HOME": str(profile)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(line for line in firefox.stderr if "ws://" in line).split()[-1]
            with connect(f"{address}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            firefox.terminate()


def test_a_lesson_draws_follows_a_slider_and_marks(tab, site_url):
    tab.goto(site_url + "lessons/proportion/")
    tab.evaluate("document.dispatchEvent(new Event('bd-draw-all'))")
    assert tab.until("document.documentElement.dataset.drawn") == "all"
    assert tab.evaluate("document.documentElement.scrollWidth") <= 320
    assert tab.evaluate(f"({(HERE / 'bad_breaks.js').read_text()})()") == []

    figure = "document.querySelector('.bd-figure:not(.bd-asking):has(.bd-sentence, [type=range])')"
    before = tab.evaluate(f"{figure}.querySelector('.bd-description').textContent")
    tab.evaluate(f"{figure}.querySelector('[type=range]').focus()")
    tab.type(ARROW_RIGHT)
    tab.until(f"{figure}.querySelector('.bd-spoken').textContent")
    assert tab.evaluate(f"{figure}.querySelector('.bd-description').textContent") != before

    work = (HERE / "work_every_task.js").read_text().rstrip(";\n")
    report = tab.evaluate(f"({work})()")
    assert report["faults"] == [] and report["tried"] > 10
    assert tab.errors == []


def test_the_workbench_answers_what_is_typed(tab, site_url):
    tab.goto(site_url + "workbench/?tool=proportion&proportion.successes=7")
    tab.until("document.querySelector('.bd-workbench .bd-plot__canvas path')")
    box = "document.querySelector('[data-tool=proportion] [name=trials]')"
    tab.evaluate(f"({box}.focus(), {box}.select())")
    tab.type("10")
    wanted = "{:.3f} to {:.3f}".format(*stats.beta(8, 4).interval(0.95))
    tab.until(f"document.querySelector('.bd-headline').textContent.includes('{wanted}')")
    assert tab.errors == []

"""Stock Firefox, driven over WebDriver BiDi, as Playwright drives only its own build of it.

`FirefoxPage` has the few methods of Playwright's page that the tests of both browsers use.
"""

import json
import os
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

KEYS = {"Home": "\ue011", "End": "\ue010", "ArrowLeft": "\ue012", "ArrowRight": "\ue014"}
KEYS |= {"Enter": "\ue007", "PageUp": "\ue00e", "PageDown": "\ue00f"}
OFFLINE = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
LISTENING = "WebDriver BiDi listening on "


class Session:
    def __init__(self, socket):
        self.socket, self.numbers, self.logged = socket, count(1), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=120))).get("id") != number:
            self.logged.append(reply["params"].get("text"))
        assert reply["type"] == "success", reply
        return reply["result"]


@contextmanager
def running_firefox(program, profile):
    (profile / "user.js").write_text(OFFLINE)
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **pipes) as process:
        try:
            announced = next(line for line in process.stderr if line.startswith(LISTENING))
            address = announced.removeprefix(LISTENING).strip()
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Session(socket)
        finally:
            process.terminate()


class FirefoxPage:
    def __init__(self, session, address, viewport):
        self.session = session
        self.context = session.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", viewport=viewport)
        self.send("browsingContext.navigate", url=address, wait="complete")

    def send(self, method, **params):
        return self.session.send(method, context=self.context, **params)

    def evaluate(self, expression):
        reply = self.session.send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def press(self, selector, key):
        self.evaluate(f"document.querySelector({json.dumps(selector)}).focus()")
        strokes = [{"type": way, "value": KEYS[key]} for way in ("keyDown", "keyUp")]
        self.send(
            "input.performActions", actions=[{"type": "key", "id": "keys", "actions": strokes}]
        )

    def drag(self, start, end):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end)]
        down, up = ({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))
        strokes = [moves[0], down, moves[1], up]
        self.send(
            "input.performActions", actions=[{"type": "pointer", "id": "hand", "actions": strokes}]
        )

    def close(self):
        self.send("browsingContext.close")

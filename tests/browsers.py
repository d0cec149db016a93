"""One way to use a page in Chromium and in Firefox, with real clicks and keys.

Playwright drives only its own build of Firefox, so the system's is driven through its built-in WebDriver BiDi.
"""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from tests.helpers import tool

_KEYS = {"Enter": "\ue007", "ArrowRight": "\ue014"}
_FIND = """(selector, text) => [...document.querySelectorAll(selector)]
  .filter(each => each.checkVisibility({ visibilityProperty: true }) && each.getClientRects().length)
  .filter(each => each.textContent.includes(text))"""


class Tab:
    """A subclass has a `folder` for downloads, `open`, `reload`, `run` (a script) and the three kinds of input."""

    def click_at(self, x, y):
        self._click_at(x, y)
        self._settle()

    def type(self, text):
        self._type(text)
        self._settle()

    def press(self, key):
        self._press(key)
        self._settle()

    def _settle(self):
        """A browser scrolls to the caret only when it next draws. Before that, no place on the screen is final."""
        self.run("async () => { await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame) }")

    def texts(self, selector):
        """The text of each such element that can be seen."""
        return self.run(f"selector => ({_FIND})(selector, '').map(each => each.textContent)", selector)

    def click(self, selector, text=""):
        """Clicks the middle of the first such element that can be seen."""
        middle = f"""(selector, text) => {{
          const [element] = ({_FIND})(selector, text);
          element.scrollIntoView({{ block: "center" }});
          const box = element.getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        }}"""
        self.click_at(*self.run(middle, selector, text))

    def downloaded(self, name):
        path = self.folder / name
        self._until(lambda: self.run("() => true") and path.exists() and path.stat().st_size)  # a call lets events in
        return path

    def _until(self, is_done):
        deadline = time.monotonic() + 60
        while not is_done():
            assert time.monotonic() < deadline, self.run("() => location.href")
            time.sleep(0.05)


class Chromium(Tab):
    def __init__(self, browser, folder):
        self.folder = folder
        self.page = browser.new_page()
        self.page.on("download", lambda download: download.save_as(folder / download.suggested_filename))
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self._click_at = self.page.mouse.click
        self._type = self.page.keyboard.type
        self._press = self.page.keyboard.press

    def open(self, path, width=1000):
        self.page.set_viewport_size({"width": width, "height": 800})
        self.page.goto(path.resolve().as_uri())

    def reload(self):
        self.page.reload()

    def run(self, function, *arguments):
        return self.page.evaluate(f"given => ({function})(...given)", list(arguments))


class Firefox(Tab):
    def __init__(self, socket, folder):
        self.folder = folder
        self._socket = socket
        self._numbers = count(1)
        self.errors = []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (reply := json.loads(self._socket.recv(timeout=120))).get("id") != number:
            if reply.get("params", {}).get("level") == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def in_tab(self, method, **parameters):
        return self._send(method, context=self._context, **parameters)

    def open(self, path, width=1000):
        self.in_tab("browsingContext.setViewport", viewport={"width": width, "height": 800})
        self._load("browsingContext.navigate", url=path.resolve().as_uri())

    def reload(self):
        self._load("browsingContext.reload")

    def _load(self, method, **parameters):
        """On a busy machine, Firefox may reply before the new page is there, so the page itself is asked."""
        self.run("() => { window.isOld = true }")
        self.in_tab(method, wait="complete", **parameters)
        self._until(
            lambda: self.run(
                "() => !window.isOld && document.readyState === 'complete' && !!document.querySelector('main')"
            )
        )

    def run(self, function, *arguments):
        call = f"(async () => JSON.stringify(await ({function})(...{json.dumps(arguments)}) ?? null))()"
        outcome = self._send("script.evaluate", expression=call, target={"context": self._context}, awaitPromise=True)
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def _perform(self, device, actions):
        self.in_tab("input.performActions", actions=[{"type": device, "id": device, "actions": actions}])

    def _click_at(self, x, y):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}, *presses])

    def _type(self, text):
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _press(self, key):
        self._type(_KEYS[key])


@contextmanager
def firefox(folder):
    """A tab of a Firefox that keeps its settings and its downloads in this folder."""
    from websockets.sync.client import connect

    settings = {"folderList": 2, "dir": str(folder), "alwaysOpenPanel": False}
    lines = (f'user_pref("browser.download.{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines))
    command = [tool("firefox-esr", "firefox"), "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket, folder)
        finally:
            process.terminate()
            process.communicate()

"""Running `workings grade`, and using its pages by keyboard."""

import re
import socket
import subprocess
import sys

from tests.helpers import ROOT

PATIENCE = 300_000
"""In milliseconds. It only ends a test that would hang, so it is far more than the busiest machine needs."""


class Server:
    """The real command, in a process of its own."""

    def __init__(self, exam, *graders, before=""):
        named = [word for grader in graders for word in ("--as", grader)]
        lasting = "from runner.services.desk import desk_file\ndesk_file.SECONDS_DEALT = 10**6"
        code = f"import sys\n{before}\n{lasting}\nfrom runner.cli import main\nsys.exit(main(sys.argv[1:]))"
        self._command = [sys.executable, "-c", code, "grade", str(exam), "--no-open", *named]
        self._graders = graders

    def start(self, *flags):
        self.process = subprocess.Popen([*self._command, *flags], cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
        said = [self.process.stdout.readline() for _ in range(len(self._graders) + 2)]
        self.links = dict(line.strip().split(": ") for line in said[1:-1])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        """On Linux a socket that is bound and does not listen keeps the port from others while the server is down."""
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))
        return self.start(*["--port", str(self._reserved.getsockname()[1])] * (sys.platform == "linux"))

    def __exit__(self, *error):
        self._reserved.close()
        self.process.terminate()
        self.process.communicate()


class Grader:
    """A browser's page. It counts the keys that are pressed, and fails on a script's error or a request elsewhere."""

    def __init__(self, browser, link, **look):
        self.page = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | look).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.keystrokes = 0
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", lambda sent: sent.url.startswith(link) or self.faults.append(sent.url))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(link)
        self.wait()

    def press(self, *keys, wait=True):
        for key in keys:
            self.page.keyboard.press(key)
            self.keystrokes += 1
            if wait:
                self.wait()

    def type(self, text):
        self.page.keyboard.type(text)
        self.keystrokes += len(text)

    def wait(self):
        """Until all is saved, and the next screen is there with its scans."""
        self.page.evaluate(
            """async patience => {
              const [saving, screens] = [await import("./static/saving.js"), await import("./static/screens.js")];
              const end = Date.now() + patience;
              do {
                await new Promise(resolve => setTimeout(resolve, 10));
                if (Date.now() > end) throw new Error("The page is still busy.");
              } while (saving.isSaving() || screens.isWaiting() || !screens.isLoaded(document));
              // A wall tints its cards on the events "load" and "scroll", which may still be on their way.
              document.querySelector("main").dispatchEvent(new Event("scroll"));
            }""",
            PATIENCE,
        )
        assert not self.faults

    @property
    def screen(self):
        return self.page.get_attribute("#screen", "data-screen")

    def text(self, selector="main"):
        return " ".join(self.page.inner_text(selector).split())

    def cards(self, selector="[data-card]"):
        """The data of each, with what its field holds and what is ticked."""
        listed = """cards => cards.map(card => {
          const names = which => [...card.querySelectorAll(`.ticks button${which}`)].map(tick => tick.value);
          const ticks = {ticks: names(""), ticked: names("[aria-pressed=true]"), keyTicks: names("[data-is-key]")};
          return {...card.dataset, ...ticks, text: card.querySelector(".entry").value};
        })"""
        return self.page.eval_on_selector_all(selector, listed)

    def read(self, written):
        """Finishes a wall or a script as a careful person would. `written(copy, blank)` is what the paper has."""
        shown = self.page.query_selector("#screen")
        while shown.evaluate("screen => screen.isConnected") and (left := self.cards("[data-state=open]")):
            cards, (current,) = self.cards(), self.cards(".current[data-card]")
            own = [card for card in left if _needs_own_key(card, written)]
            later = [card for card in own if self.screen != "student" or card["group"] == current["group"]]
            if current in own:
                self._correct(current, written(int(current["copy"]), current["blank"]))
            elif not later:
                self.press("Shift+Enter")
            elif current in left and not any(card in own for card in self.cards(".together")):
                self.press("Enter")
            else:
                self.press("ArrowRight" if cards.index(later[0]) > cards.index(current) else "ArrowLeft")

    def _correct(self, card, truth):
        if "prose" in card:
            self.press("2", "Enter")
        elif _says(card, truth):
            self.press("Enter")
        elif typed(truth) == typed(card["answer"]) or (card["ticks"] and sorted(truth) == sorted(card["keyTicks"])):
            self.press("=")
        elif card["ticks"]:
            wanted = [f"{card['ticks'].index(name) + 1}" for name in truth]
            self.press(*["Delete"] * ("several" in card or not truth), *wanted, "Enter")
        else:
            self.type(typed(truth)) if truth else self.press("Delete", wait=False)
            self.press("Enter")


def typed(entry):
    """The shortest way to type it: "S A G" for "S → A → G"."""
    return " ".join(re.findall(r"[\w./-]+", (entry if isinstance(entry, str) else " ".join(entry)).replace("−", "-")))


def _says(card, truth):
    return (
        sorted(card["ticked"]) == sorted(truth)
        if card["ticks"]
        else typed(card["text"]).lower() == typed(truth).lower()
    )


def _needs_own_key(card, written):
    if {"prose", "unread", "doubt", "clash"} & card.keys() or not (card["text"] or "fromKey" in card):
        return True
    return not _says(card, written(int(card["copy"]), card["blank"]))

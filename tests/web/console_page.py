"""The console in a browser, used as a person would: by the words on it. CONSOLE_SCREENSHOTS names a folder for pictures."""

import json
import os
import re
import urllib.parse
from pathlib import Path

from browser import Browser
from services import eventually

KEY_CODES = {"Enter": (13, "\r"), "Tab": (9, ""), "Escape": (27, ""), "ArrowRight": (39, ""), " ": (32, " "), "/": (191, "/")}


class ConsolePage:
    def __init__(self, browser: Browser):
        self.browser = browser
        self.address = ""

    def load(self, address, key=None, view=""):
        """Opens the page afresh, as in a new tab, and signs in."""
        if self.address:
            self.browser.evaluate("sessionStorage.clear()")
            self.browser.open("about:blank")
        self.address = address
        self.browser.open(f"http://{address}/console{view}")
        if key:
            self.sign_in(key)
            self.wait_for("Sign out", "#account")

    def sign_in(self, key):
        self.wait_for("Key", ".sign-in")
        self.submit(key=key)

    def go(self, screen, **query):
        view = json.dumps(f"#/{screen}?{urllib.parse.urlencode(query)}")
        self.browser.evaluate(f"""location.hash === {view} || new Promise(shown => {{
            addEventListener('hashchange', () => shown(), {{once: true}});
            location.hash = {view};
        }})""")

    def texts(self, selector):
        found = self.browser.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.innerText || '')")
        return [re.sub(r"\s+", " ", text).strip() for text in found]

    def wait_for(self, words, selector="main"):
        """Gives the text of the first such element that holds the words."""
        return eventually(lambda: next((text for text in self.texts(selector) if words in text), None),
                          lambda: f"{words!r} in {selector}: {self.texts('body')}")

    def refresh_until(self, words, selector="main"):
        """For what the feed has yet to take in, or Combat has yet to do."""
        def shown():
            eventually(lambda: not self.texts("[aria-busy]"))
            if any(words in text for text in self.texts(selector)):
                return True
            self.browser.evaluate("dispatchEvent(new Event('hashchange'))")
        eventually(shown, lambda: f"{words!r} in {selector}: {self.texts('body')}")

    def click(self, words, selector="main :is(a, button)"):
        eventually(lambda: self.browser.evaluate(f"""(() => {{
            const found = [...document.querySelectorAll({json.dumps(selector)})]
              .find(e => e.innerText.includes({json.dumps(words)}));
            if (found) found.focus(), found.click();
            return Boolean(found);
        }})()"""), lambda: f"{words!r} to click in {selector}: {self.texts('body')}")

    def press(self, *keys):
        for key in keys:
            code, text = KEY_CODES[key]
            self.browser.call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=code, text=text)
            self.browser.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def type(self, text):
        self.browser.call("Input.insertText", text=text)

    def fill(self, **values):
        """In the dialog, if one is open."""
        for name, value in values.items():
            field = f"(document.querySelector('dialog[open]') || document).querySelector('[name={name}]')"
            eventually(lambda: self.browser.evaluate(f"Boolean({field})"), lambda: f"{name}: {self.texts('body')}")
            self.browser.evaluate(f"{field}.focus(); {field}.select()")
            self.type(value)

    def submit(self, **values):
        self.fill(**values)
        self.press("Enter")

    def focused(self):
        return self.browser.evaluate("document.activeElement.name || document.activeElement.innerText")

    def take_problems(self):
        """Script errors, policy violations and requests to other sites. A call that fails is the page's to show."""
        problems, self.browser.problems = self.browser.problems, []
        expected = r'^a request for (http://(127\.0\.0\.1|localhost):\d+/(console|lairkeep\.)|data:)|"source": "network"'
        return [each for each in problems if not re.search(expected, each)]

    def look(self, name):
        """No view may show a broken value, or have made an element of a name."""
        eventually(lambda: not self.texts("[aria-busy]"), lambda: self.texts("body"))
        (shown,) = self.texts("body")
        assert not re.search(r"NaN|Infinity|undefined|\bnull\b|\[object", shown), shown
        assert not self.texts("img"), shown
        if folder := os.environ.get("CONSOLE_SCREENSHOTS"):
            Path(folder, f"{name}.png").write_bytes(self.browser.screenshot())

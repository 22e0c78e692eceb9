"""Three browser engines behind one small interface.

Playwright drives Chromium. It cannot drive Debian's WebKitGTK or Firefox, so those are spoken to
in WebDriver and WebDriver BiDi, which describe input in the same way.
"""

import asyncio
import base64
import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import pytest

from tests.support.tables import PATIENCE, until

PHONE = {"device_scale_factor": 2, "is_mobile": True, "has_touch": True}
#: The first is the same browser without its own windows, and much quicker.
_CHROMIUM = ("chromium-headless-shell", "chromium", "chromium-browser")
_SOFTWARE_GPU = ("--use-angle=swiftshader", "--ignore-gpu-blocklist", "--enable-gpu-rasterization")
_WEBDRIVER_KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "ArrowLeft": "\ue012",
    "F9": "\ue039",
}


def _program(package, *names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    pytest.skip(f"needs the program {names[-1]}, as in Debian's package {package}")


@contextmanager
def _running(command, folder, **variables):
    """With all that it starts. Gives a function that reads what it has printed."""
    log = Path(folder, f"{Path(command[0]).name}.log")
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], "HOME": folder, "LANG": "C.UTF-8", **variables},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        yield lambda: log.read_text(errors="replace")
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


# Chromium


@asynccontextmanager
async def chromium(*, gpu=False, **variables):
    """With ``gpu``, canvases are drawn by a graphics process, as on a phone."""
    playwright = pytest.importorskip("playwright.async_api", reason="needs the extra test")
    program = _program("chromium", *_CHROMIUM)
    async with playwright.async_playwright() as driver:
        flags = ["--no-proxy-server", *(_SOFTWARE_GPU if gpu else ["--disable-gpu"])]
        browser = await driver.chromium.launch(
            executable_path=program, args=flags, env={**os.environ, **variables}
        )
        try:
            yield browser
        finally:
            await browser.close()


class ChromiumWindow:
    """It has cookies of its own. ``page`` is Playwright's."""

    @classmethod
    async def open(cls, browser, size, phone, **options):
        self = cls()
        options = {**PHONE, **options} if phone else options
        viewport = {"width": size[0], "height": size[1]}
        self.context = await browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = page = await self.context.new_page()
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: "Policy" in said.text and self.errors.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append(socket.url))
        return self

    async def set_cookies(self, site, cookies):
        await self.context.add_cookies(
            [{"name": key, "value": value, "url": site} for key, value in cookies.items()]
        )

    async def go(self, url):
        await self.page.goto(url)

    async def reload(self):
        await self.page.reload()

    async def back(self):
        """By the mouse's own button. Playwright's ``go_back`` skips no entries, as this does."""
        tools = await self.context.new_cdp_session(self.page)
        release = {"type": "mouseReleased", "button": "back", "x": 1, "y": 1}
        await tools.send("Input.dispatchMouseEvent", release)

    async def run(self, function):
        return await self.page.evaluate(function)

    async def screenshot(self):
        return await self.page.screenshot()

    async def resize(self, width, height):
        await self.page.set_viewport_size({"width": width, "height": height})

    async def point(self, x, y, *, finger):
        await (self.page.touchscreen.tap if finger else self.page.mouse.click)(x, y)

    async def drag(self, start, end):
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=4)
        await self.page.mouse.up()

    async def press(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)


# The other two


class _DrivenWindow:
    async def point(self, x, y, *, finger):
        actions = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        await self._move("touch" if finger and self.HAS_TOUCH else "mouse", actions)

    async def drag(self, start, end):
        actions = [
            {"type": "pointerMove", "x": round(start[0]), "y": round(start[1])},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": round(end[0]), "y": round(end[1])},
            {"type": "pointerUp", "button": 0},
        ]
        await self._move("mouse", actions)

    async def _move(self, kind, actions):
        await self._perform(
            {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions}
        )

    async def press(self, *keys):
        """Each is a key, or several held together, such as ``Control+v``."""
        actions = []
        for key in keys:
            held = [_WEBDRIVER_KEYS.get(each, each) for each in key.split("+")]
            actions += [{"type": "keyDown", "value": each} for each in held]
            actions += [{"type": "keyUp", "value": each} for each in reversed(held)]
        await self._perform({"type": "key", "id": "keys", "actions": actions})


class WebKitWindow(_DrivenWindow):
    #: WebKitGTK's driver cannot make touches, so a tap is a click on the page's touch layout.
    HAS_TOUCH = False

    def __init__(self, http, url):
        self._http, self._url = http, url

    async def call(self, path, body=None):
        method = "GET" if body is None else "POST"
        async with self._http.request(method, self._url + path, json=body) as answer:
            value = (await answer.json())["value"]
        assert answer.ok, value
        return value

    async def set_cookies(self, site, cookies):
        await self.go(f"{site}/healthz")
        for key, value in cookies.items():
            await self.call("/cookie", {"cookie": {"name": key, "value": value, "sameSite": "Lax"}})

    async def go(self, url):
        await self.call("/url", {"url": url})

    async def reload(self):
        await self.call("/refresh", {})

    async def back(self):
        await self.call("/back", {})

    async def run(self, function):
        return await self.call("/execute/sync", {"script": f"return ({function})()", "args": []})

    async def screenshot(self):
        return base64.b64decode(await self.call("/screenshot"))

    async def resize(self, width, height):
        """The window also holds a tool bar."""
        bar = (await self.call("/window/rect"))["height"] - await self.run("() => innerHeight")
        await self.call("/window/rect", {"width": width, "height": height + bar})

    async def _perform(self, source):
        await self.call("/actions", {"actions": [source]})


@asynccontextmanager
async def webkit(size, phone):
    driver, xvfb = _program("webkit2gtk-driver", "WebKitWebDriver"), _program("xvfb", "Xvfb")
    browser = max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    screen = [xvfb, "-displayfd", "1", "-screen", "0", "3000x2000x24", "-nolisten", "tcp"]
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, _running(screen, folder) as said:
        display = await until(lambda: re.search(r"^(\d+)\n", said(), re.MULTILINE), said)
        variables = {"DISPLAY": f":{display[1]}", "LIBGL_ALWAYS_SOFTWARE": "1"}
        variables["GDK_SCALE"] = "2" if phone else "1"
        # Or its tool bar would keep the window wider than a phone.
        style = Path(folder, ".config/gtk-3.0/gtk.css")
        style.parent.mkdir(parents=True)
        style.write_text("* { min-width: 0; margin: 0; padding: 0; border: 0; font-size: 4px; }")
        with _running([driver, f"--port={port}"], folder, **variables) as said:
            await until(lambda: _listens(port), said)
            async with aiohttp.ClientSession() as http:
                options = {"binary": str(browser), "args": ["--automation"]}
                wanted = {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}}
                url = f"http://127.0.0.1:{port}/session"
                session = await WebKitWindow(http, url).call("", wanted)
                window = WebKitWindow(http, f"{url}/{session['sessionId']}")
                await window.resize(*size)
                yield window


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class FirefoxWindow(_DrivenWindow):
    HAS_TOUCH = True

    def __init__(self, connection):
        self._connection, self._numbers, self._lock = connection, count(), asyncio.Lock()
        self.context = None

    async def call(self, method, **params):
        async with self._lock:
            number = next(self._numbers)
            await self._connection.send_json({"id": number, "method": method, "params": params})
            while (answer := await self._connection.receive_json()).get("id") != number:
                pass
        assert answer["type"] == "success", answer
        return answer["result"]

    async def set_cookies(self, site, cookies):
        for key, value in cookies.items():
            text = {"type": "string", "value": value}
            cookie = {"name": key, "value": text, "domain": "127.0.0.1", "sameSite": "lax"}
            await self.call("storage.setCookie", cookie=cookie)

    async def go(self, url):
        await self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def reload(self):
        await self.call("browsingContext.reload", context=self.context, wait="complete")

    async def run(self, function):
        answer = await self.call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({function})()) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def screenshot(self):
        answer = await self.call("browsingContext.captureScreenshot", context=self.context)
        return base64.b64decode(answer["data"])

    async def resize(self, width, height):
        viewport = {"width": width, "height": height}
        await self.call("browsingContext.setViewport", context=self.context, viewport=viewport)

    async def _perform(self, source):
        await self.call("input.performActions", context=self.context, actions=[source])


@asynccontextmanager
async def firefox(size, phone):
    """Set to resist fingerprinting, which spoils any page that reads its own pixels."""
    program = _program("firefox-esr", "firefox", "firefox-esr")
    settings = {
        "privacy.resistFingerprinting": True,
        # Nothing but loopback is reached: all else goes to a proxy that is not there.
        "network.proxy.type": 1,
        "network.proxy.socks": "127.0.0.1",
        "network.proxy.socks_port": 1,
        "network.proxy.socks_remote_dns": True,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
    }
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        lines = [f"user_pref({json.dumps(key)}, {json.dumps(v)});\n" for key, v in settings.items()]
        Path(folder, "user.js").write_text("".join(lines))
        command = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        with _running(command, folder) as said:
            address = await until(lambda: re.search(r"listening on (ws://\S+)\n", said()), said)
            async with (
                aiohttp.ClientSession() as http,
                http.ws_connect(f"{address[1]}/session", max_msg_size=0) as connection,
            ):
                window = FirefoxWindow(connection)
                await window.call("session.new", capabilities={})
                tab = await window.call("browsingContext.create", type="tab")
                window.context = tab["context"]
                await window.resize(*size)
                yield window

"""Builds a site, serves it under a sub-path as GitHub Pages does, and opens it in Chromium."""

import os
import re
import shutil
import subprocess
import sys
import threading
from base64 import b64encode
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
SUB_PATH = "course"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@dataclass(frozen=True)
class Site:
    url: str  # ends in a slash
    folder: Path


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def no_browser(reason):
    if os.environ.get("NNSPEC_REQUIRE_BROWSER") == "1":
        pytest.fail(f"NNSPEC_REQUIRE_BROWSER=1, but {reason}", pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def browser():
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        no_browser(f"no browser is on PATH: install one of {', '.join(BROWSERS)}")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        no_browser("Playwright is missing: pip install '.[test]'")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=[LOOPBACK_ONLY])


@pytest.fixture(scope="session")
def publish(browser, tmp_path_factory):
    """`publish(folder)` builds that folder's project strictly, serves it and gives its Site."""
    with ExitStack() as servers:

        def publish(project):
            root = tmp_path_factory.mktemp("published")
            build = subprocess.run(
                [
                    sys.executable,
                    "-X",
                    "utf8",
                    "-m",
                    "mkdocs",
                    "build",
                    "--strict",
                    "-d",
                    root / SUB_PATH,
                ],
                cwd=project,
                capture_output=True,
                encoding="utf-8",
            )
            if build.returncode:
                pytest.fail(f"mkdocs build failed:\n{build.stdout}{build.stderr}", pytrace=False)
            server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
            servers.enter_context(server)
            servers.callback(server.shutdown)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            return Site(f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/", root / SUB_PATH)

        yield publish


@pytest.fixture(scope="session")
def site(publish):
    """The project's own site."""
    return publish(PROJECT)


@pytest.fixture
def load_module():
    """`load_module(page, "playground/forward.js")` makes that file's exports `window.module`."""

    def address(file):
        text = file.read_text(encoding="utf-8")
        text = re.sub(
            r'from "(\.[^"]*)"', lambda name: f'from "{address(file.parent / name[1])}"', text
        )
        return "data:text/javascript;base64," + b64encode(text.encode()).decode()

    def load_module(page, name):
        module = address(PROJECT / "nnspec/site/assets" / name)
        page.evaluate("async address => { window.module = await import(address) }", module)

    return load_module


@pytest.fixture
def visit(browser):
    """`visit(url, width=1440, **context_options)` opens a page in a fresh profile.

    The test fails if the page logs an error, or asks any other server for anything.
    """
    faults = []

    def note_error(message):
        if message.type == "error":
            faults.append(f"console: {message.text} ({message.location['url']})")

    def note_outside(origin, request):
        if not request.url.startswith((origin, "data:", "blob:")):
            faults.append(f"outside request: {request.url}")

    with ExitStack() as contexts:

        def visit(url, width=1440, **options):
            context = browser.new_context(viewport={"width": width, "height": 900}, **options)
            contexts.callback(context.close)
            origin = "/".join(url.split("/")[:3]) + "/"
            context.on("request", partial(note_outside, origin))
            context.on("console", note_error)
            context.on("weberror", lambda event: faults.append(f"script: {event.error}"))
            page = context.new_page()
            page.goto(url)
            return page

        yield visit
    assert not faults

"""Chromium as the tests use it: it reaches only this computer, and every fault is noted."""

from urllib.parse import urlsplit

from lecturekit.publish._browser import OFFLINE

# Chromium heeds only the last list of features, so this one repeats those of Playwright's that
# keep a test steady.
UNUSED_FEATURES = [
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "PaintHolding",
    "SuppressFullscreenFromUnfocusedView",
    # The address bar's menus, which cost each new window a second of processor time.
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
]
FLAGS = [
    *OFFLINE,
    f"--disable-features={','.join(UNUSED_FEATURES)}",
    # Playwright's routes could block other hosts too, but they turn the browser's cache off.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
# Milliseconds. Only a failing test waits so long, and a busy machine fails none.
PATIENCE = 120_000


def start_python(page):
    page.evaluate("lecturekit.python.call('builtins:exec', 'import lecturekit.exercises')")
    return page


class Visitor:
    """Opens pages, and notes any script error, failed request or request to another host."""

    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def open(self, url, width=1280, **options):
        context = self.browser.new_context(viewport={"width": width, "height": 900}, **options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("request", self._note_request)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(f"script error: {error}"))
        if options.get("java_script_enabled", True):  # else every script is a failed request
            page.on("requestfailed", self._note_failure)
        page.goto(url if isinstance(url, str) else url.as_uri())
        return page

    def new_faults(self):
        found, self.faults = self.faults, []
        return found

    def close(self):
        for context in self.contexts:
            context.close()
        faults = self.new_faults()
        assert not faults, faults

    def _note_request(self, request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            self.faults.append(f"outside request: {request.url}")

    def _note_failure(self, request):
        if "ERR_ABORTED" not in request.failure:  # what leaving a page does to its requests
            self.faults.append(f"failed request: {request.url}")

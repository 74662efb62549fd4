"""Headless Firefox from the environment, cut off from the network."""

import os
import shutil
import socket
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pytest

_QUIET = {
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.proxy.type": 1,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


@dataclass
class Browser:
    driver: object
    dead_end: str  # a URL that is safe to ask for
    errors: list = field(default_factory=list)  # from the console, since the page was opened
    requests: list = field(default_factory=list)  # likewise, each a URL

    def open(self, path, width=1180):
        window, size = self.driver.current_window_handle, {"width": width, "height": 800}
        self.driver.browsing_context.set_viewport(context=window, viewport=size)
        self.errors.clear()
        self.requests.clear()
        self.driver.get(path.as_uri())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def value(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    @property
    def remote_requests(self):
        return [url for url in self.requests if not url.startswith(("file:", "data:"))]


@contextmanager
def firefox(home):
    webdriver = pytest.importorskip("selenium.webdriver")
    tools = Path(sys.prefix) / "bin"
    program = tools / "FirefoxApp/firefox"  # conda-forge's bin/firefox is a script
    program = program if program.exists() else shutil.which("firefox")
    gecko = shutil.which("geckodriver", path=tools) or shutil.which("geckodriver")
    if not (program and gecko):
        pytest.skip("firefox or geckodriver is not installed; `make env-test` installs them")

    # All traffic goes to a port that is ours and listens to nobody.
    with socket.socket() as dead_end, pytest.MonkeyPatch.context() as patch:
        dead_end.bind(("127.0.0.1", 0))
        port = dead_end.getsockname()[1]
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        options = webdriver.FirefoxOptions()
        options.binary_location, options.enable_bidi = str(program), True
        options.add_argument("-headless")
        for name, value in _QUIET.items():
            options.set_preference(name, value)
        for scheme in ("http", "ssl"):
            options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
            options.set_preference(f"network.proxy.{scheme}_port", port)
        own = {"LD_LIBRARY_PATH": str(Path(sys.prefix) / "lib"), "HOME": str(home)}
        service = webdriver.FirefoxService(executable_path=gecko, env=os.environ | own)
        with webdriver.Firefox(options, service) as driver:
            browser = Browser(driver, f"http://127.0.0.1:{port}")
            driver.script.add_javascript_error_handler(lambda e: browser.errors.append(e.text))
            driver.script.add_console_message_handler(lambda e: browser.errors.append(e.text))
            driver.network.add_event_handler(
                "before_request_sent", lambda event: browser.requests.append(_url(event))
            )
            yield browser


def _url(event):
    return (event if isinstance(event, dict) else vars(event))["request"]["url"]

"""The main journey in WebKitGTK, which has Safari's engine, and in Firefox: `python build.py browsers`.

Playwright drives only its own patched builds of these, so this uses Selenium. It is not part of CI.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, WebDriverException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tableside.errors import TablesideError
from tableside.sitegen.cache import BuildError
from tableside.sitegen.server import serving
from tableside.sitegen.site import build_site
from tableside.sitegen.testing import apt_install
from tableside.sitegen.toolchain import conda_program

PATIENCE_SECONDS = 120
# The smallest visible element that matches and has these words in its name or text, in any shadow root.
FIND = """
const [selector, words] = arguments;
const within = (root) => [...root?.querySelectorAll("*") ?? []].flatMap((e) => [e, ...within(e.shadowRoot)]);
const name = (e) => `${e.ariaLabel} ${e.labels?.[0]?.textContent} ${e.textContent}`.replace(/\\s+/g, " ");
return within(document)
  .filter((e) => e.matches(selector) && name(e).includes(words) && e.getClientRects().length)
  .sort((one, other) => name(one).length - name(other).length)[0];
"""
WATCH = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
console.error = (...words) => faults.push(words.join(" "));
"""


def program(name, package):
    if not (shutil.which(name) or (apt_install(package) and shutil.which(name))):
        raise BuildError(f"{name} is not on PATH. On Debian, install the package {package}.")
    return shutil.which(name)


@contextmanager
def display():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x1400x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def webkit(stack):
    environment = {**os.environ, "DISPLAY": stack.enter_context(display())}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver", "webkit2gtk-driver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    advice = "Install geckodriver and put it on PATH."
    driver = shutil.which("geckodriver") or conda_program("geckodriver", "bin/geckodriver", advice=advice)
    return webdriver.Firefox(options, webdriver.FirefoxService(str(driver)))


BROWSERS = {"webkit": webkit, "firefox": firefox}


class Referee:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, failure):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), failure)

    def see(self, selector, words=""):
        return self.until(lambda: self.driver.execute_script(FIND, selector, words), f"no {selector} shows {words!r}")

    def tap(self, selector, words=""):
        def tapped():
            element = self.see(selector, words)
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
            element.click()
            return True

        self.until(tapped, f"{words!r} could not be tapped")

    def type(self, label, text):
        self.see("input:enabled", label).send_keys(text)

    def reach(self, stage):
        script = "return performance.getEntriesByName(arguments[0]).length"
        self.until(lambda: self.driver.execute_script(script, f"tableside:{stage}"), f"{stage} was not reached")

    def open(self, address):
        self.driver.get(address)
        self.driver.execute_script(WATCH)
        self.reach("widgets")

    def check(self):
        script = "return [...faults, ...[...document.querySelectorAll('.notice')].map((each) => each.textContent)]"
        faults = self.driver.execute_script(script)
        assert not faults, "; ".join(faults)


def journey(referee, address, stop_host):
    """Yields the name of each step once it is done."""
    referee.open(address)
    yield "start"

    referee.type("Search", "magic misile")
    referee.tap("[role=search] a", "Magic Missile")
    referee.see("h1", "Magic Missile")
    yield "search"

    referee.type("Dice", f"3d1+4{Keys.ENTER}")
    referee.see("[role=log] .line .result", "7")
    referee.type("Search", f"9.82{Keys.ENTER}")
    referee.tap("button", "Roll on this table")
    referee.see("[role=log] .line", "bezant")
    yield "roll"

    ActionChains(referee.driver).double_click(referee.see("button[aria-pressed=false]", "Pin")).perform()
    referee.tap("nav a", "Screen")
    referee.see(".screen h2", "Gems")
    yield "double tap"

    referee.tap("nav a", "Spells")
    referee.type("Find a spell", "magic mis")
    referee.type("Caster level", "11")
    referee.tap("button", "Roll 5 × 1d6+1 for Magic Missile")
    referee.see("[role=log] .line", "Magic Missile")
    yield "spell browser"

    yield from delve(referee)

    referee.tap("nav a", "Fight")
    referee.type("Add combatants", f"5 ghouls{Keys.ENTER}")
    referee.see("button", "Ghoul 5")
    referee.tap("button", "Roll initiative")
    referee.see("li .round", "Round 1")
    yield "fight"

    referee.reach("offline")
    referee.check()
    for step in ("reload", "reload offline"):
        referee.open(f"{address}fight/")
        referee.see("button", "Ghoul 5")
        referee.see("li .round", "Round 1")
        referee.see("[role=log] .line", "Magic Missile")
        yield step
        stop_host()


def delve(referee):
    """A party goes in, and comes home with loot. Wanderers are first checked for on turn 2, so no die matters."""
    referee.tap("nav a", "Party")
    referee.type("Name", f"Brom ac 2 hp 30, Pip thief 3 7 9{Keys.ENTER}")
    referee.see("section", "Pip")
    referee.tap("nav a", "Delve")
    referee.tap("button", "Light a torch")
    referee.see("[role=status]", "Torch, 6 turns")
    referee.tap("button", "Next turn")
    referee.see("[role=status]", "Torch, 5 turns")
    referee.tap("button", "Undo")
    referee.see("[role=status]", "Torch, 6 turns")
    yield "delve"

    referee.tap("button", "Loot")
    referee.type("Loot", f"300 gp, 2 gems 50{Keys.ENTER}")
    referee.see("section", "Worth 400 gp")
    referee.tap("button", "Town")
    referee.tap("button", "Back in town")
    referee.see("[role=status]", "Back in town with 400 gp")
    yield "loot and town"


def wiki_page(referee, address):
    """The wiki script, on a page of another site."""
    with tempfile.TemporaryDirectory(prefix="tableside-") as folder, serving(Path(folder)) as wiki:
        table = "<table><tr><th>d2<th>Find<tr><td>1<td>4d1 rats<tr><td>2<td>4d1 rats</table>"
        page = f'<!doctype html><script src="{address}wiki.js" defer></script><p>3d1 orcs</p>{table}'
        Path(folder, "index.html").write_text(f'{page}<div data-tableside="odnd/ghoul"></div>')
        referee.driver.get(wiki.replace("127.0.0.1", "localhost"))
        referee.driver.execute_script(WATCH)
        referee.tap("[role=button]", "3d1")
        referee.see("[role=status] .result", "3")
        referee.tap("button", "Roll on this table")
        referee.see("[role=status] .result", "4 rats")
        referee.driver.switch_to.frame(referee.see("iframe[style*=height]"))
        referee.tap("button", "Attack")
        referee.driver.switch_to.default_content()
        referee.see("[role=status]", "Ghoul")
        yield "wiki script"


def passes(name, site, screenshots):
    with ExitStack() as stack:
        host = stack.enter_context(ExitStack())
        address = host.enter_context(serving(site, prefix="tableside"))
        driver = stack.enter_context(BROWSERS[name](stack))
        driver.set_window_size(820, 1180)
        print(f"{name} {driver.capabilities['browserVersion']}", flush=True)
        referee = Referee(driver)

        def keep(step):
            if screenshots:
                screenshots.mkdir(parents=True, exist_ok=True)
                driver.save_screenshot(screenshots / f"{name}-{step.replace(' ', '-')}.png")

        try:
            for step in chain(wiki_page(referee, address), journey(referee, address, host.close)):
                referee.check()
                keep(step)
                print(f"  {step}: works", flush=True)
        except (WebDriverException, AssertionError) as error:
            keep("failed")
            print(f"  FAILED: {type(error).__name__}: {getattr(error, 'msg', error)}")
            return False
    return True


def main():
    parser = argparse.ArgumentParser(prog="python build.py browsers", description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", choices=BROWSERS, help="both unless one is named")
    parser.add_argument("--site", type=Path, metavar="DIR", help="a site that is already built")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="keep a picture of each step")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="tableside-") as folder:
        if not arguments.site:
            build_site(Path(folder))
        results = [
            passes(name, arguments.site or Path(folder), arguments.screenshots) for name in arguments.names or BROWSERS
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except TablesideError as error:
        print(error, file=sys.stderr)
        sys.exit(2)

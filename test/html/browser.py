"""Drives the HTML reports in headless Chromium.

Usage: browser.py scan SMALL.html LARGE.html | browser.py measured PAGE.html
With SCREENSHOTS set to a folder, it leaves a picture of each step there.
"""

import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait


class Browser(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
        flags += " disable-component-update disable-sync window-size=1280,1400"
        for flag in flags.split() + (["no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument("--" + flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        super().__init__(options, webdriver.ChromeService(shutil.which("chromedriver")))

    def visit(self, page, fragment=""):
        self.get(Path(page).resolve().as_uri() + fragment)

    def one(self, selector):
        return WebDriverWait(self, 60, 0.05).until(
            lambda _: self.find_element("css selector", selector)
        )

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.execute_script(script, selector)

    def press(self, *keys):
        ActionChains(self).send_keys(*keys).perform()

    def check_sound(self, step):
        """No error, no request, nothing that the page's policy blocked, and no sideways scroll."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.save_screenshot(f"{folder}/{step}.png")
        assert self.get_log("browser") == [], step
        assert self.execute_script("return performance.getEntriesByType('resource')") == []
        assert self.texts("img, iframe, b, [src], [href^=http]") == []
        assert self.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def check_small(browser, page):
    browser.visit(page)
    assert "AWAITING INTENT" in browser.one(".state").text
    browser.one("#coverage li")
    coverage = browser.one("#coverage").text
    assert "Not analysed: 1" in coverage and "binary.py" in coverage, coverage
    assert "Analysed in part: 1" in coverage and "broken.py:" in coverage, coverage
    assert len(browser.texts("#hazards .finding")) == 1
    assert len(browser.texts("#seams .finding")) == 3
    browser.check_sound("overview")

    # By keyboard alone: search, leave the field, go to the seam, and open it.
    browser.press("/", "onerror", Keys.TAB * 6, "jj", Keys.ENTER)
    assert len(browser.texts("#seams .finding")) == 1
    body = browser.one("#seams .finding[open] > div").text
    for part in ("<img src=x onerror=alert(1)>.py", "</script><!-- <b>bold</b> \\u202e {style}"):
        assert part in body, body
    for part in (
        "Called from",
        "contacts(points, 0.1)",
        "dtype",
        "F, too small",
        "would settle it",
    ):
        assert part in body, body
    assert browser.texts(".finding[open] .source .head .keyword")[:2] == ["for", "in"]
    assert "# </script>" in browser.texts(".source .comment")[0]
    browser.check_sound("seam")

    browser.one("#reset").click()
    Select(browser.one("[name=language]")).select_by_value("python")
    assert len(browser.texts("#seams .finding")) == 1
    Select(browser.one("[name=gates]")).select_by_value("screened")
    (screened,) = browser.texts("#seams .finding")
    assert "screened out by Gate C" in screened
    browser.set_window_size(500, 900)
    browser.one("#seams .finding summary").click()
    assert "ABORT" in browser.one(".finding p.fired").text
    browser.check_sound("narrow")
    browser.set_window_size(1280, 1400)


def check_large(browser, page):
    browser.visit(page)
    assert browser.one("#matches").text.startswith("5,000 of 5,000 seams")
    assert len(browser.texts(".finding")) == 100
    browser.check_sound("large")
    browser.one("#seams div > p > button:not(.link)").send_keys(Keys.ENTER)
    assert len(browser.texts(".finding")) == 200
    browser.one(".counts tbody button").send_keys(Keys.ENTER)
    assert browser.one("#matches").text.startswith("500 of 5,000 seams")

    # A link reaches a seam that both the filter and the paging hide.
    last = browser.execute_script(
        "return JSON.parse(document.getElementById('report').textContent).seams.at(-1).id"
    )
    browser.visit(page, f"#seam-{last}")
    assert "def f49(" in browser.one(f"#seam-{last}[open] .source").text
    browser.check_sound("linked")


def check_measured(browser, page):
    browser.visit(page)
    text = browser.one("main").text
    assert "<b>Go</b> | `ahead`" in text and "**" not in text and "&#" not in text, text
    titles = ["Time of one call", "Time of the whole run", "Peak host memory"]
    assert browser.texts("figcaption") == [*titles, "Where a cold start goes"]
    calls = "figure:first-child"
    assert "crossover between 1 and 400" in browser.one(f".plots {calls}").text
    assert "between 1 and 400" in map(str.strip, browser.texts("td"))
    heights = {}
    for point in browser.find_elements("css selector", f".plots {calls} circle"):
        heights[point.get_attribute("textContent").split(":")[0]] = -point.rect["y"]
    assert heights["Present code at size 1"] < heights["flat at size 1"]
    assert heights["Present code at size 400"] > heights["flat at size 400"]
    assert len(browser.texts(".plots figure:last-child circle")) == 4
    assert len(browser.texts(".bar rect")) == 4 * 4
    browser.execute_script("document.querySelector('.plots').scrollIntoView()")
    browser.check_sound("measured")


with Browser() as chromium:
    if sys.argv[1] == "scan":
        check_small(chromium, sys.argv[2])
        check_large(chromium, sys.argv[3])
    else:
        check_measured(chromium, sys.argv[2])

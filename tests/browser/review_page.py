"""Uses the review page in Chromium, as a person would.

Usage: review_page.py KLOGMASK [SCREENSHOT_DIRECTORY]

With a directory it also saves the fixture's page there, in light and dark.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

FIXTURE = Path(__file__).resolve().parents[2] / "fixtures" / "review" / "support"
QUIET_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
SCRIPT = "<script>window.ran=1</script>"
# A file name cannot hold a slash, so the closing tag ends in the name of a file in the directory.
DIRECTORY, FILE = SCRIPT.split("/")
IMAGE = '"><img src=x onerror=window.ran=1>'


def review(klogmask: str, bundle: Path, page: Path) -> Path:
    key = page.with_name("key")
    key.write_text("a key for the browser test")
    output = page.with_suffix(".tar")
    command = [klogmask, "-q", "--isolated", f"--key-file={key}", f"--output={output}"]
    subprocess.run([*command, f"--review={page}", bundle], check=True)
    return page


def visit(browser: Browser, file: Path) -> tuple[Page, list[str]]:
    """The open page, and a list that gathers its errors and whatever else it tries to load."""
    page = browser.new_page(viewport={"width": 1200, "height": 1000})
    trouble: list[str] = []
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda asked: trouble.extend({asked.url} - {file.as_uri()}))
    page.goto(file.as_uri())
    return page, trouble


def check_use(browser: Browser, file: Path) -> None:
    page, trouble = visit(browser, file)
    expect(page.locator(".private")).to_be_visible()
    expect(page.locator(".suspects h3").first).to_have_text("brambleworks")
    values = page.locator("#values tbody tr:visible td:nth-child(2)")
    total = values.count()
    page.fill("#search", "10.44.2.17")
    expect(values).to_have_text(["10.44.2.17"])
    expect(page.locator("#matches")).to_have_text(f"1 of {total}")
    page.fill("#search", "")
    page.select_option("#kind", "credential")
    expect(values).to_have_text(["not shown"])

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator(".copy button").first.click()
    expect(page.locator(".copy button").first).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "--hide brambleworks"
    assert not trouble, trouble


def check_markup_stays_text(browser: Browser, klogmask: str, scratch: Path) -> None:
    directory = scratch / "hostile" / DIRECTORY
    directory.mkdir(parents=True)
    (directory / FILE).write_text(f"{SCRIPT} 10.9.8.7 {IMAGE} tollhouse-pay.io/tier\n")
    (directory / IMAGE).write_bytes((FIXTURE / "logs" / "core.4711").read_bytes())
    file = review(klogmask, directory.parent, scratch / "hostile.html")
    # Without its policy the page has only its escaping to rely on, and that must be enough.
    bare = scratch / "bare.html"
    html, removed = re.subn('<meta http-equiv="Content-Security.*', "", file.read_text())
    assert removed == 1
    bare.write_text(html)
    for version in (file, bare):
        page, trouble = visit(browser, version)
        expect(page.locator("#values samp")).to_contain_text(SCRIPT)
        expect(page.locator("#values small")).to_contain_text(SCRIPT)
        expect(page.locator(".suspects samp")).to_contain_text(IMAGE)
        expect(page.locator("#files")).to_contain_text(IMAGE)
        assert page.evaluate("window.ran") is None
        assert page.locator("script, img").count() == 1
        assert not trouble, trouble


def save_screenshots(browser: Browser, file: Path, directory: Path) -> None:
    page, _ = visit(browser, file)
    page.screenshot(path=directory / "review.png")
    page.emulate_media(color_scheme="dark")
    page.screenshot(path=directory / "review-dark.png")


def main() -> None:
    klogmask = sys.argv[1]
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name).resolve()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_FLAGS)
        file = review(klogmask, FIXTURE, scratch / "fixture.html")
        check_use(browser, file)
        check_markup_stays_text(browser, klogmask, scratch)
        for directory in sys.argv[2:]:
            save_screenshots(browser, file, Path(directory))
    print("the review page works")


if __name__ == "__main__":
    main()

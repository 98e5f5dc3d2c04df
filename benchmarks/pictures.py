"""Draws the pictures in docs/.

python -m benchmarks.pictures exchange         records the running bot, with no model, against the stand-in
python -m benchmarks.pictures chart FILE       from `python -m benchmarks.compare --json FILE`
python -m benchmarks.pictures web              the demo, in Chromium; shrink it with pngquant
"""

import base64
import contextlib
import json
import math
import shutil
import tempfile
import textwrap
from datetime import datetime
from html import escape
from pathlib import Path
from zoneinfo import ZoneInfo

import typer
from playwright.sync_api import sync_playwright

from tests.demo import cast, month
from tests.rig import ROOT, World
from tests.web.visitors import link

app = typer.Typer(add_completion=False)

CHAT, WIDTH, LINE, LETTER = 7, 640, 20, 7.4


def save(name, width, height, background, shapes):
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="14"'
    paper = f'<rect width="100%" height="100%" rx="10" fill="{background}"/>'
    body = "\n".join([f'{head} font-family="Helvetica, Arial, sans-serif">', paper, *shapes, "</svg>\n"])
    (ROOT / "docs" / name).write_text(body, encoding="utf-8")


def box(x, y, width, height, fill):
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height}" rx="6" fill="{fill}"/>'


def label(x, y, text, fill="#111", anchor="start"):
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{fill}" text-anchor="{anchor}">{escape(text)}</text>'


def record():
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(World(Path(folder))) as world:
        del world.without_model().env["DEFAULT_TIMEZONE"]
        telegram = world.start(at="2027-03-08T20:15+01:00").telegram
        telegram.ask(CHAT, "remind me to take my pill at 7 every morning until I do it")
        telegram.ask(CHAT, "berlin")
        world.jump("2027-03-09T07:00+01:00").settle()
        return list(telegram.chat(CHAT).messages.values())


@app.command()
def exchange():
    shapes, y, day = [], 12, None
    for message in record():
        sent = datetime.fromtimestamp(message.at, ZoneInfo("Europe/Berlin"))
        if day != (day := sent.date()):
            shapes.append(label(WIDTH / 2, y + 14, f"{sent:%A, %H:%M}", "#567", "middle"))
            y += 26
        lines = [part for line in message.text.splitlines() for part in textwrap.wrap(line, 70)]
        width = max(max(map(len, lines)) * LETTER, 80 * len(message.buttons)) + 20
        x = 14 if message.from_bot else WIDTH - 14 - width
        shapes.append(box(x, y, width, len(lines) * LINE + 12, "#fff" if message.from_bot else "#e1fdc8"))
        shapes += [label(x + 10, y + LINE * row, line) for row, line in enumerate(lines, 1)]
        y += len(lines) * LINE + 16
        for place, button in enumerate(message.buttons):
            share = (width + 4) / len(message.buttons)
            shapes.append(box(x + place * share, y, share - 4, 26, "#6d8aa5"))
            shapes.append(label(x + (place + 0.5) * share - 2, y + 18, button, "#fff", "middle"))
        y += 36 if message.buttons else 6
    save("exchange.svg", WIDTH, y + 6, "#dbe6ef", shapes)


@app.command()
def chart(results: Path):
    """How many times better than the named peer, on a log scale, for each figure with such a target."""
    bars = [
        (f"{row['title']} ({line['figure']})", line["met"], *next(iter(line["ratios"].items())))
        for row in json.loads(results.read_text())["rows"].values()
        for line in row["lines"]
        if line["ratios"] and "x " in line["target"]
    ]
    shapes = [label(14, 24, "Times better than the peer, on a log scale. Orange missed its target.")]
    for row, (title, met, peer, ratio) in enumerate(bars):
        y, length = 42 + 28 * row, max(3, 80 * math.log10(ratio))
        shapes += [
            label(440, y + 14, title, anchor="end"),
            box(450, y, length, 18, "#3b7dd8" if met else "#e08a1e"),
            label(456 + length, y + 14, f"{ratio:,.{int(ratio < 10)}f}× {peer}"),
        ]
    save("performance.svg", 860, 50 + 28 * len(bars), "#fff", shapes)


@app.command()
def web():
    """A desktop's week beside a phone's standup."""
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(World(Path(folder))) as world,
        sync_playwright() as playwright,
    ):
        world.travel("2027-03-10T12:10+01:00")
        month.start_after_a_month(world)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1180, "height": 740})
        page.goto(link(world, cast.MAYA))
        page.get_by_role("button").click()
        page.wait_for_load_state()
        shots = [page.screenshot()]
        page.set_viewport_size({"width": 375, "height": 740})
        page.emulate_media(color_scheme="dark")
        page.get_by_role("link", name="Team", exact=True).click()
        page.get_by_role("link", name="Standup", exact=True).click()
        page.wait_for_load_state()
        shots.append(page.screenshot())

        frame = "border: 1px solid #c9cedb; border-radius: 14px; margin: 0 6px"
        images = (
            f'<img style="{frame}" src="data:image/png;base64,{base64.b64encode(shot).decode()}">'
            for shot in shots
        )
        sheet = browser.new_page()
        sheet.set_content(f'<div style="display: flex; width: max-content">{"".join(images)}</div>')
        sheet.locator("div").screenshot(path=ROOT / "docs" / "web.png", omit_background=True)


if __name__ == "__main__":
    app()

"""How quickly the review page answers on a long document. It also takes the README's screenshot."""

import argparse
import shutil
import subprocess
import time

from playwright.sync_api import Page, sync_playwright
from processes import CSC
from sets import joined

SAMPLE = """关于图书馆开放时间的通知

各位读者：为了方便大家复习，图书馆从下周一起延长开放时间。阅览室已径完成改造，新按装了一百盏台灯。\
请大家自觉保持安静，离开时带好自已的物品。

每天坚持断链身体，学习效率也会更高。如有问提，请到一楼服务台咨询。对于施工带来的不便，我们深感抱歉。"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
WATCH = """
window.longest = 0;
new PerformanceObserver((list) => {
    for (const task of list.getEntries()) window.longest = Math.max(window.longest, task.duration);
}).observe({ type: "longtask" });
"""
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def check(page: Page, text: str) -> None:
    page.set_input_files("#file", {"name": "a.txt", "mimeType": "", "buffer": text.encode()})
    page.wait_for_selector("mark.current", timeout=600_000)


def measure(page: Page, characters: int) -> None:
    text = "\n".join(pair.source for pair in joined("cctc/test.tsv"))[:characters]
    page.evaluate(WATCH)
    check(page, text)
    page.evaluate(NEXT_FRAME)
    print(f"{len(text):,} characters, {page.locator('mark').count()} marks")
    print(f"  longest pause on loading: {page.evaluate('longest') or 'under 50'} ms")
    actions = {
        "key": lambda n: page.keyboard.press(["1", "r", "ArrowUp", "u"][n % 4]),
        "slider": lambda n: page.fill("#threshold", ["0.1", "0.9"][n % 2]),
    }
    for name, act in actions.items():
        seconds = []
        for number in range(40):
            start = time.perf_counter()
            act(number)
            page.evaluate(NEXT_FRAME)
            seconds.append(time.perf_counter() - start)
        print(f"  slowest of 40 from {name} to frame: {1000 * max(seconds):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=100_000)
    parser.add_argument("--screenshot", metavar="PNG", help="take this, and measure nothing")
    args = parser.parse_args()
    server = subprocess.Popen([CSC, "serve", "--port=0"], stderr=subprocess.PIPE, text=True)
    try:
        url = next(line for line in server.stderr if "Serving" in line).split()[-1]
        with sync_playwright() as playwright:
            path = shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=path, args=QUIET)
            page = browser.new_page(viewport={"width": 1000, "height": 520}, locale="en")
            page.goto(url)
            if args.screenshot:
                check(page, SAMPLE)
                page.keyboard.press("1")
                page.screenshot(path=args.screenshot)
            else:
                measure(page, args.characters)
    finally:
        server.terminate()


if __name__ == "__main__":
    main()

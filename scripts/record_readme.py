"""Records the README's screenshot and animation from the real page.

Run it from the repository's root, after `make test`:  .venv/bin/python -m scripts.record_readme
"""

import io

from PIL import Image

from tests.support import ROOT, chromium, free_port, serving
from tests.web.browsing import Tab

SENTENCE = "You have a black cat."


def main() -> None:
    frames: list[tuple[Image.Image, int]] = []
    port = free_port()
    with serving(port), chromium() as browser:
        tab = Tab(browser).go(f"http://127.0.0.1:{port}/")
        tab.page.evaluate("document.fonts.ready")
        tab.page.screenshot(path=ROOT / "docs" / "screenshot.png")

        def shoot(milliseconds: int) -> None:
            image = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
            frames.append((image.resize((1152, 720), Image.Resampling.LANCZOS), milliseconds))

        tab.type(SENTENCE).press("First step")
        for _ in range(tab.page.locator(".strip .token").count()):
            shoot(750)
            tab.press("Step on")
        tab.page.click(".decoder .token")
        shoot(1200)
        tab.page.click(".glance [aria-current] td:nth-child(3) button")
        tab.settle()
        shoot(3000)
    images, durations = zip(*frames, strict=True)
    images[0].save(ROOT / "docs" / "animation.gif", save_all=True, append_images=images[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()

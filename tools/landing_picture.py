"""Write the README's screenshot as WebP for the landing page, in each width that the page offers."""

import base64
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
WIDTHS = (720, 1080, 1440)  # as templates/landing.html says
SCALE = """async ([source, resizeWidth]) => {
  const file = await (await fetch(source)).blob();
  const picture = await createImageBitmap(file, { resizeWidth, resizeQuality: "high" });
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [picture.width, picture.height];
  canvas.getContext("2d").drawImage(picture, 0, 0);
  return canvas.toDataURL("image/webp", 0.75).split(",")[1];
}"""


def main() -> None:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        sys.exit("The picture is scaled by Chromium, which is not installed.")
    screenshot = base64.b64encode((ROOT / "docs" / "images" / "table.png").read_bytes()).decode()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for width in WIDTHS:
            scaled = page.evaluate(SCALE, [f"data:image/png;base64,{screenshot}", width])
            (ROOT / "static" / "art" / f"table-{width}.webp").write_bytes(base64.b64decode(scaled))


if __name__ == "__main__":
    main()

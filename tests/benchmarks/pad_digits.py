"""How well the pad reads strangers' digits, and how fast.

python tests/benchmarks/pad_digits.py ex3data1.mat

The file is that of exercise 3 of Andrew Ng's course: 5,000 MNIST digits of 20 by 20 pixels,
column by column. Each is put on the sheet of a real pad in Chromium.
The even rows were looked at while the pad was made, and the odd rows were not.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import numpy as np
from markdown import markdown
from playwright.sync_api import sync_playwright
from scipy.io import loadmat

SPECS = Path(__file__).parents[2] / "specs"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]

READ = """([digits, tidy]) => {
    const pad = document.querySelector("nn-pad"), {width, height, ink} = pad.sheet.drawing;
    const [small, large] = [new OffscreenCanvas(20, 20), new OffscreenCanvas(width, height)]
        .map(canvas => canvas.getContext("2d", {willReadFrequently: true}));
    pad.tidy.checked = tidy;
    return JSON.parse(digits).map(digit => {
        const image = new ImageData(20, 20);
        digit.forEach((value, i) => image.data[4 * i + 3] = value);
        small.putImageData(image, 0, 0);
        large.clearRect(0, 0, width, height);
        large.drawImage(small.canvas, 0, 0, width, height);
        const {data} = large.getImageData(0, 0, width, height);
        for (let i = 0; i < ink.length; i++) ink[i] = data[4 * i + 3] / 255;
        return pad.read().answer;
    });
}"""
# From the pointer's event to the end of the frame that shows its effect.
WATCH = """() => {
    window.delays = [];
    document.addEventListener("pointermove", event => event.buttons && requestAnimationFrame(
        () => setTimeout(() => delays.push(performance.now() - event.timeStamp))));
}"""


def page_of(spec, folder):
    fence = f"```nnspec\nspec: {spec}\nshow: pad\n```"
    html = markdown(
        fence, extensions=["nnspec.site"], extension_configs={"nnspec.site": {"specs": str(SPECS)}}
    )
    (folder / "pad.html").write_text(
        f'<!doctype html><meta charset="utf-8">{html}', encoding="utf-8"
    )
    return (folder / "pad.html").as_uri()


def delays(page):
    """In ms, as a pen draws a figure of eight: each move's delay, and the mean processor time."""
    page.reload()
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.evaluate(WATCH)
    box, turn = page.get_by_role("application").bounding_box(), np.linspace(0, 2 * np.pi, 200)
    xs = box["x"] + box["width"] * (0.5 + 0.2 * np.sin(2 * turn))
    ys = box["y"] + box["height"] * (0.5 - 0.4 * np.cos(turn))
    page.mouse.move(xs[0], ys[0])
    page.mouse.down()
    for x, y in zip(xs, ys, strict=True):
        page.mouse.move(x, y)
    page.mouse.up()
    metrics = {
        each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]
    }
    return page.evaluate("delays"), 1000 * metrics["TaskDuration"] / len(turn)


def main(file, specs):
    data = loadmat(file)
    pictures = data["X"].reshape(-1, 20, 20).transpose(0, 2, 1).reshape(-1, 400)
    digits = str(np.rint(255 * pictures.clip(0, 1)).astype(int).tolist())
    labels = (data["y"].ravel() % 10).astype(int).astype(str)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS)))
        )
        page = browser.new_page()
        print("| spec | tidied | all rows | even rows | odd rows |\n|---|---|---|---|---|")
        for spec in specs:
            page.goto(page_of(spec, Path(folder)))
            for tidy in (False, True):
                right = np.array(page.evaluate(READ, [digits, tidy])) == labels
                shares = " | ".join(
                    f"{rows.mean():.1%}" for rows in (right, right[::2], right[1::2])
                )
                print(f"| {spec} | {'yes' if tidy else 'no'} | {shares} |", flush=True)
        each, work = delays(page)
        median, most = np.percentile(each, [50, 99])
        print(
            f"\nA move shows after {median:.0f} ms (99%: {most:.0f} ms), "
            f"and is {work:.1f} ms of work."
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--specs", nargs="+", default=["digits", "digits-sturdy"], metavar="NAME")
    main(**vars(parser.parse_args()))

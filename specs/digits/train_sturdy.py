"""Train the network of digits-sturdy.yaml: python specs/digits/train_sturdy.py

It has the shape of the network of digits.yaml, and better data: distorted copies of the training
pictures, and of some pen strokes in styles that those pictures lack.
It needs SciPy and scikit-learn.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy import interpolate, ndimage
from sklearn.neural_network import MLPClassifier

HERE = Path(__file__).parent
HIDDEN = 32
COPIES = 60_000
FINE = 32  # a picture is drawn at this size, and then shrunk to 8 by 8

# Each word is a smooth stroke through points of a 10 by 10 grid: "90" is the top right.
# Model-written.
STYLES = {
    0: ["50-22-16-49-77-83-50", "60-22-16-49-77-83-61-30", "40-13-27-59-87-82-50"],
    1: ["50-59", "50-44-49", "32-50 50-59", "23-50 50-59", "32-50 50-59 29-89"],
    2: [
        "12-40-72-55-19 19-99",
        "21-50-72-66-39-18-26-57-89",
        "10-60-72-28 28-49-98",
        "22-50-73-48-18-36-98",
    ],
    3: ["11-50-72-44 44-86-68-39-18", "10-80 80-44 44-86-59-18", "20-60-72-34 34-64-87-59-29"],
    4: ["20-15 15-95 70-79", "60-16 16-96 60-69", "10-14-35-74 80-79", "40-15 15-45-84 71-69"],
    5: ["80-20 20-24 24-54-86-59-18", "90-31 31-24 24-65-67-39-18", "80-40-22-44-76-59-18"],
    6: ["70-32-16-49-87-65-27", "50-23-27-49-77-75-46-38", "60-24-28-59-87-75-36"],
    7: [
        "10-90 90-49",
        "12-10 10-80 80-59",
        "11-41-80 80-64-59",
        "10-80 80-39 35-85",
        "13-20 20-81 81-74-69",
    ],
    8: [
        "71-40-21-44-77-49-27-44-71",
        "50-22-54-82-50 54-17-59-87-54",
        "60-30-22-55-68-39-27-54-81",
    ],
    9: [
        "71-40-12-34-72 71-79",
        "71-50-22-34-63-71 71-59",
        "81-40-12-44-82 81-86-59-28",
        "60-21-14-44-72 60-74-79",
    ],
}


def picture_points(pixels, rng):
    """The inked points of a picture, and a pen that just joins them."""
    picture = pixels.reshape(8, 8) / 16
    fine = ndimage.zoom(picture, FINE / 8, order=1, mode="grid-constant", grid_mode=True)
    return np.argwhere(fine > rng.uniform(0.35, 0.6) * fine.max())[:, ::-1] / FINE, 1


def stroke_points(style, rng):
    """Points along the strokes, drawn by a shaky hand, and a pen."""
    shake, lines = rng.normal(0, 0.45, (10, 10, 2)), []
    for stroke in style.split():
        corners = np.array([[int(digit) for digit in point] for point in stroke.split("-")])
        shaken = corners + shake[*corners.T]
        curve = interpolate.CubicSpline(np.linspace(0, 1, len(corners)), shaken)
        lines.append(curve(np.linspace(0, 1, 25 * len(corners))))
    pen = rng.uniform(2, 5.5) if np.ptp(np.vstack(lines)[:, 0]) < 3 else rng.uniform(1.7, 3.4)
    return np.vstack(lines) / [13, 9], pen


def distorted(points, pen, rng):
    """64 pixels from 0 to 1: bent, turned, slanted, stretched, and made as tall as the picture."""
    points = points - points.mean(axis=0)
    phases = points @ rng.normal(0, 4, (2, 2)) + rng.uniform(0, 2 * np.pi, 2)
    points = points + 0.04 * np.sin(phases)
    x, y = (points @ (np.eye(2) + rng.normal(0, [[0.12, 0.15], [0.12, 0.05]]))).T
    slant = np.polyfit(y, x, 1)[0]
    x = x - y * (slant - slant.clip(-0.15, 0.2))
    zoom = (FINE + 0.5 - 2 * pen) / np.ptp(y)
    columns = (x - x.mean()) * min(zoom, 5.5 / x.std()) + rng.normal(FINE / 2, 1)
    rows = (y - y.min()) * zoom + pen - 0.25
    paper = np.ones((FINE, FINE), dtype=bool)
    paper[*np.clip([rows, columns], 0, FINE - 1).astype(int)] = False
    ink = ndimage.distance_transform_edt(paper) < pen
    return ink.reshape(8, FINE // 8, 8, FINE // 8).mean(axis=(1, 3)).ravel()


def train(with_strokes):
    rng = np.random.default_rng(0)
    rows = np.loadtxt(HERE / "training.csv", delimiter=",", skiprows=1, encoding="utf-8")
    examples = [(row[:-1] / 16, row[-1]) for row in np.repeat(rows, 5, axis=0)]
    for row in rng.choice(rows, COPIES):
        if with_strokes and rng.random() < 0.5:
            points, pen = stroke_points(rng.choice(STYLES[row[-1]]), rng)
        else:
            points, pen = picture_points(row[:-1], rng)
        examples.append((distorted(points, pen, rng), row[-1]))
    x, digits = map(np.array, zip(*examples, strict=True))
    # Ten columns of true and false give ten sigmoid outputs: one-vs-all.
    network = MLPClassifier(
        [HIDDEN], "logistic", alpha=0.002, learning_rate_init=0.005, tol=0.001, random_state=0
    ).fit(x, np.eye(10)[digits.astype(int)])
    layers = zip(network.intercepts_, network.coefs_, strict=True)
    return {f"theta{n}": np.vstack(layer).T.round(4) for n, layer in enumerate(layers, 1)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--no-strokes", action="store_true", help="use only copies of the training pictures"
    )
    parser.add_argument("-o", type=Path, default=HERE / "sturdy.npz", metavar="FILE.npz")
    args = parser.parse_args()
    np.savez(args.o, **train(with_strokes=not args.no_strokes))

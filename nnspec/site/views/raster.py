"""Grids of numbers as pictures: a PNG of colours, and a path along the grid's zero."""

import base64
import struct
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nnspec.engine.activations import Array
from nnspec.present.markup import Html, tag

Palette = NDArray[np.uint8]  # a row of red, green, blue and opacity for each colour

STEPS = 24  # shades on each side of the middle
# These are translucent, so that the paper shows through and one picture suits both themes.
_BLUE, _ORANGE = (48, 130, 232), (242, 142, 28)
# The colours of Okabe and Ito, which stay apart for colour-blind readers.
CLASS_COLOURS = ("0072b2", "e69f00", "009e73", "cc79a7", "56b4e9", "d55e00", "f0e442", "808080")
CLASSES: Palette = np.array([(*bytes.fromhex(colour), 90) for colour in CLASS_COLOURS], dtype=np.uint8)
_INK: Palette = np.array([(0, 0, 0, opacity) for opacity in range(256)], dtype=np.uint8)


def diverging(opacity: int) -> Palette:
    """From orange through nothing to blue."""
    shades = range(-STEPS, STEPS + 1)
    return np.array([(*(_BLUE if s > 0 else _ORANGE), abs(s) * opacity // STEPS) for s in shades], np.uint8)


def shades(values: Array) -> NDArray[Any]:
    """The places in a diverging palette of values from −1 to 1."""
    return np.asarray(np.floor(np.nan_to_num(values).clip(-1, 1) * STEPS + STEPS + 0.5))


def inked(shares: Array, alt: str = "") -> Html:
    """A picture in which 0 is blank paper and 1 is solid ink."""
    return tag("img", src=png(np.rint(255 * shares), _INK), alt=alt, cls="nn-ink")


def png(indices: NDArray[Any], palette: Palette) -> str:
    """A data URL. The first row of `indices` is the top of the picture."""
    height, width = indices.shape
    rows = np.zeros((height, 1 + width), dtype=np.uint8)  # each row starts with its filter: none
    rows[:, 1:] = indices
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE": palette[:, :3].tobytes(),
        b"tRNS": palette[:, 3].tobytes(),
        b"IDAT": zlib.compress(rows.tobytes()),
        b"IEND": b"",
    }
    content = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
    return f"data:image/png;base64,{base64.b64encode(content).decode('ascii')}"


@np.errstate(all="ignore")
def zero_line(values: Array) -> str:
    """Marching squares: a path, in columns and rows, between the values above zero and the others."""
    values = np.nan_to_num(values)
    above = values > 0
    corners = above[:-1, :-1].astype(int) + above[:-1, 1:] + above[1:, 1:] + above[1:, :-1]
    rows, columns = np.nonzero(corners % 4)
    # For each crossed square, its four sides in turn, from (y, x) to (y2, x2).
    y, x = np.add.outer(rows, [0, 0, 1, 1]), np.add.outer(columns, [0, 1, 1, 0])
    y2, x2 = np.roll(y, -1, axis=1), np.roll(x, -1, axis=1)
    crossed = above[y, x] != above[y2, x2]
    share = values[y, x] / (values[y, x] - values[y2, x2])
    ends = np.stack([x + share * (x2 - x), y + share * (y2 - y)], axis=-1)[crossed]
    return "".join("M{:.1f} {:.1f} {:.1f} {:.1f}".format(*pair) for pair in ends.reshape(-1, 4).tolist())

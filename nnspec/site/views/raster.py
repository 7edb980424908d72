"""Grids of numbers as pictures: a PNG of colours, and a path along the grid's zero.

All colours are translucent, so that the paper shows through and one picture suits both themes.
"""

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
_BLUE = (48, 130, 232)
_ORANGE = (242, 142, 28)
# The colours of Okabe and Ito, which stay apart for colour-blind readers.
CLASS_COLOURS = ("0072b2", "e69f00", "009e73", "cc79a7", "56b4e9", "d55e00", "f0e442", "808080")
_CLASS_OPACITY = 90
_OPAQUE = 255

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# 8 bits to a pixel, colours from a palette, the usual compression and filters, no interlacing.
_PNG_KIND = bytes([8, 3, 0, 0, 0])


def _palette(colours: list[tuple[int, ...]]) -> Palette:
    return np.array(colours, dtype=np.uint8)


CLASSES = _palette([(*bytes.fromhex(colour), _CLASS_OPACITY) for colour in CLASS_COLOURS])
_INK = _palette([(0, 0, 0, opacity) for opacity in range(_OPAQUE + 1)])


def diverging(opacity: int) -> Palette:
    """From orange through nothing to blue. Its two ends have this opacity."""
    colours: list[tuple[int, ...]] = []
    for shade in range(-STEPS, STEPS + 1):
        colour = _BLUE if shade > 0 else _ORANGE
        colours.append((*colour, abs(shade) * opacity // STEPS))
    return _palette(colours)


def shades(values: Array) -> NDArray[Any]:
    """The places in a diverging palette of values from −1 to 1."""
    within = np.nan_to_num(values).clip(-1, 1)
    places = within * STEPS + STEPS
    return np.asarray(np.floor(places + 0.5))  # a half goes up, as with the script's Math.round


def inked(shares: Array, alt: str = "") -> Html:
    """A picture in which 0 is blank paper and 1 is solid ink."""
    opacities = np.rint(_OPAQUE * shares)
    return tag("img", src=png(opacities, _INK), alt=alt, cls="nn-ink")


def png(indices: NDArray[Any], palette: Palette) -> str:
    """A data URL. The first row of `indices` is the top of the picture."""
    height, width = indices.shape
    rows = np.zeros((height, 1 + width), dtype=np.uint8)  # each row starts with its filter: none
    rows[:, 1:] = indices
    parts = [
        _PNG_SIGNATURE,
        _chunk(b"IHDR", struct.pack(">II", width, height) + _PNG_KIND),
        _chunk(b"PLTE", palette[:, :3].tobytes()),
        _chunk(b"tRNS", palette[:, 3].tobytes()),
        _chunk(b"IDAT", zlib.compress(rows.tobytes())),
        _chunk(b"IEND", b""),
    ]
    content = b"".join(parts)
    return f"data:image/png;base64,{base64.b64encode(content).decode('ascii')}"


def _chunk(kind: bytes, data: bytes) -> bytes:
    length = struct.pack(">I", len(data))
    checksum = struct.pack(">I", zlib.crc32(kind + data))
    return length + kind + data + checksum


@np.errstate(all="ignore")
def zero_line(values: Array) -> str:
    """An SVG path between the values above zero and the others, by marching squares.

    Its coordinates are columns and rows.
    """
    values = np.nan_to_num(values)
    above = values > 0
    # Four neighbouring points make a square. The line crosses it if one to three are above.
    corners_above = above[:-1, :-1].astype(int) + above[:-1, 1:] + above[1:, 1:] + above[1:, :-1]
    rows, columns = np.nonzero((corners_above > 0) & (corners_above < 4))

    # For each such square, its four sides in turn, from (y, x) to (y2, x2).
    y = np.add.outer(rows, [0, 0, 1, 1])
    x = np.add.outer(columns, [0, 1, 1, 0])
    y2 = np.roll(y, -1, axis=1)
    x2 = np.roll(x, -1, axis=1)
    is_crossed = above[y, x] != above[y2, x2]
    share = values[y, x] / (values[y, x] - values[y2, x2])  # how far along the side the zero is
    zeros = np.stack([x + share * (x2 - x), y + share * (y2 - y)], axis=-1)

    # A square has two crossed sides or four, so the zeros pair up into strokes.
    strokes = zeros[is_crossed].reshape(-1, 4).tolist()
    return "".join("M{:.1f} {:.1f} {:.1f} {:.1f}".format(*stroke) for stroke in strokes)

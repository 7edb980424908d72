import base64
import struct
import zlib

import numpy as np
import pytest


@pytest.fixture
def pixels():
    """Reads a data URL of a PNG with a palette into height × width × (red, green, blue, opacity)."""

    def pixels(url):
        content, chunks = base64.b64decode(url.removeprefix("data:image/png;base64,"))[8:], {}
        while content:
            size, kind = struct.unpack(">I4s", content[:8])
            chunks[kind], content = content[8 : 8 + size], content[12 + size :]
        width, height = struct.unpack(">II", chunks[b"IHDR"][:8])
        indices = np.array(list(zlib.decompress(chunks[b"IDAT"]))).reshape(height, 1 + width)[:, 1:]
        return np.column_stack([np.reshape(list(chunks[b"PLTE"]), (-1, 3)), list(chunks[b"tRNS"])])[indices]

    return pixels

"""Reads HDF5 in a process of its own, since a damaged file can crash or hang the HDF5 library.

Run as a script, this takes the file on standard input and writes a pickle to standard output.
It imports nothing of nnspec, so it starts quickly.
"""

import pickle
import re
import sys
from io import BytesIO
from math import prod
from typing import Any

import h5py

# These are gzip, shuffle and checksums. For any other filter, HDF5 would look for a plugin.
_BUILT_IN_FILTERS = {1, 2, 3}


def contents(file: h5py.File, max_bytes: int) -> tuple[dict[str, Any], Any] | str:
    """The arrays in nested groups, and the architecture.

    A file that needs another file gives "outside", and one with too much data gives "large".
    """
    links: dict[str, Any] = {}
    file.visititems_links(links.__setitem__)
    if not all(isinstance(link, h5py.HardLink) for link in links.values()):
        return "outside"
    tree: dict[str, Any] = {}
    bytes_left = max_bytes
    for path in links:
        if path.startswith("optimizer"):
            continue
        *groups, name = re.split(r"[/\\]", path)  # Keras 2 on Windows writes backslashes
        parent = tree
        for group in groups:
            parent = parent.setdefault(group, {})
        part = file[path]
        if not isinstance(part, h5py.Dataset):
            parent.setdefault(name, {})
            continue
        if _needs_another_file(part):
            return "outside"
        bytes_left -= _bytes_to_read(part)
        if bytes_left < 0:
            return "large"
        holds_numbers = part.dtype.kind in "fiu"
        parent[name] = part[...] if holds_numbers else None
    return tree, file.attrs.get("model_config")


def _needs_another_file(array: h5py.Dataset) -> bool:
    settings = array.id.get_create_plist()
    filters = {settings.get_filter(index)[0] for index in range(settings.get_nfilters())}
    return bool(array.external or array.is_virtual or filters - _BUILT_IN_FILTERS)


def _bytes_to_read(array: h5py.Dataset) -> int:
    """HDF5 unpacks a whole chunk at a time, and a chunk may be larger than its array."""
    items = max(array.size or 0, prod(array.chunks or ()))
    return int(array.dtype.itemsize * items)


if __name__ == "__main__":
    content = BytesIO(sys.stdin.buffer.read())
    with h5py.File(content, "r") as opened:
        result = contents(opened, max_bytes=int(sys.argv[1]))
    pickle.dump(result, sys.stdout.buffer)

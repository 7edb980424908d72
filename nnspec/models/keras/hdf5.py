"""Reads HDF5 in a process of its own, since a damaged file can crash or hang the HDF5 library.

Run as a script, this takes the file on standard input. It imports nothing of nnspec, so it starts quickly.
"""

import pickle
import re
import sys
from io import BytesIO
from math import prod
from typing import Any

import h5py

_BUILT_IN_FILTERS = {1, 2, 3}  # gzip, shuffle and checksums; for others, HDF5 would look for a plugin


def contents(file: h5py.File, max_bytes: int) -> tuple[dict[str, Any], Any] | str:
    """Groups within groups with arrays at the ends, and the architecture. Or a word for what is wrong."""
    links: dict[str, Any] = {}
    file.visititems_links(links.__setitem__)
    if not all(isinstance(link, h5py.HardLink) for link in links.values()):
        return "outside"
    tree: dict[str, Any] = {}
    for path in (path for path in links if not path.startswith("optimizer")):
        *groups, name = re.split(r"[/\\]", path)  # Keras 2 on Windows writes backslashes
        parent = tree
        for group in groups:
            parent = parent.setdefault(group, {})
        if not isinstance(part := file[path], h5py.Dataset):
            parent.setdefault(name, {})
            continue
        settings = part.id.get_create_plist()
        filters = {settings.get_filter(i)[0] for i in range(settings.get_nfilters())}
        if part.external or part.is_virtual or filters - _BUILT_IN_FILTERS:
            return "outside"
        max_bytes -= part.dtype.itemsize * max(part.size or 0, prod(part.chunks or ()))
        if max_bytes < 0:
            return "large"
        parent[name] = part[...] if part.dtype.kind in "fiu" else None
    return tree, file.attrs.get("model_config")


if __name__ == "__main__":
    with h5py.File(BytesIO(sys.stdin.buffer.read()), "r") as opened:
        pickle.dump(contents(opened, int(sys.argv[1])), sys.stdout.buffer)

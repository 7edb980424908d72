"""Python code that the user names on the command line, and its errors. A spec never leads here."""

import linecache
import os
import pkgutil
import re
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from nnspec.errors import Place, SpecError
from nnspec.words import suggest

_NOT_THE_USERS = (Path(__file__).parent, Path(sysconfig.get_path("stdlib")))
_FRAMES_SHOWN = 3
_LONGEST_MESSAGE = 1000

# The file has two characters or more, since one is a drive. The colon may be a Chinese one.
_FILE_AND_NAME = re.compile(r"(?P<file>.{2,})[:：](?P<name>[\w.]*)")
_VARIABLE = re.compile(r"(?<![\w.])\w+")  # a word that is not an attribute


def split_name(text: str) -> tuple[Path, str | None]:
    """The two parts of `FILE.py:NAME`. The colon of `C:\\model.py` belongs to the file."""
    found = _FILE_AND_NAME.fullmatch(text)
    if found is None:
        return Path(text), None
    return Path(found["file"]), found["name"] or None


class UserFile:
    """A Python file whose import path and sibling modules are kept from the rest of the program."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        beside_it = {found.name for found in pkgutil.iter_modules([str(self.path.parent)])}
        self._siblings = beside_it - {*sys.stdlib_module_names, "nnspec", "__main__"}
        # A file such as `random.py` must not take the place of Python's own module.
        name = path.stem if path.stem in self._siblings else f"user_{path.stem}"
        self.module = ModuleType(name)
        self.module.__file__ = str(self.path)

    def run(self) -> None:
        """Import the file, inside `imports()`. It may end with a `sys.exit` that means success."""
        try:
            exec(compile(self.path.read_bytes(), self.path, "exec"), vars(self.module))
        except SystemExit as stop:
            if stop.code:
                raise

    @contextmanager
    def imports(self) -> Iterator[None]:
        """Meanwhile, `import` and `sys.argv` are as they would be under `python FILE.py`."""
        old_path = sys.path
        old_argv = sys.argv
        hidden = _hide_modules({*self._siblings, self.module.__name__})
        imported_before = set(sys.modules)
        sys.modules[self.module.__name__] = self.module
        sys.path = [str(self.path.parent), *old_path]
        sys.argv = [str(self.path)]
        try:
            yield
        finally:
            added = [Path(folder).resolve() for folder in sys.path if folder not in old_path]
            _drop_users_modules(set(sys.modules) - imported_before, [self.path.parent, *added])
            sys.modules.update(hidden)
            sys.path = old_path
            sys.argv = old_argv

    def find(self, name: str) -> Any:
        """The value of a name such as `predict` or `model.predict`, or None."""
        found: Any = self.module
        for part in name.split("."):
            found = getattr(found, part, None)
        return found


def _hide_modules(packages: set[str]) -> dict[str, ModuleType]:
    """Takes these packages out of `sys.modules`, with their submodules, and returns them."""
    names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}


def _drop_users_modules(names: set[str], folders: list[Path]) -> None:
    """Libraries stay imported, because many cannot be imported twice."""
    # All are found first: a namespace package needs its parent to say where it lies.
    users = [name for name in names if _lies_in(sys.modules[name], folders)]
    for name in users:
        del sys.modules[name]


@contextmanager
def imported(text: str) -> Iterator[Any]:
    """The object that `FILE.py:NAME` names. Its own imports work while the `with` lasts."""
    path, name = split_name(text)
    place = Place(path)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise SpecError.at(place, "there is no such file; write FILE.py:NAME")
    if not name:
        raise SpecError.at(place, f"name the function too, as in {path.name}:predict")
    file = UserFile(path)
    with file.imports():
        try:
            file.run()
        except (Exception, SystemExit) as error:
            raise SpecError.at(place, f"cannot be imported\n{describe_error(error)}") from None
        found = file.find(name)
        if found is None:
            raise SpecError.at(place, _not_found(name, file.module))
        yield found


def _not_found(name: str, module: ModuleType) -> str:
    defined = vars(module)
    cause = f"sets '{name}' to None" if name in defined else f"has nothing named '{name}'"
    choices = [other for other in defined if other != name and not other.startswith("_")]
    remedy = suggest(name, choices) if choices else "define it"
    return f"{cause}; {remedy}"


def describe_error(error: BaseException) -> str:
    """The user's lines that led to an error, the shapes there, and the error. It adds no prose."""
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename:
        place = Place(Path(error.filename), error.lineno or 0)
        code = (error.text or "").strip()
        return f"{place}: {code}\n{kind}: {error.msg}"
    message = str(error)[:_LONGEST_MESSAGE]
    summary = f"{kind}: {message}".removesuffix(": ")
    frames = describe_frames(traceback.walk_tb(error.__traceback__))
    return "\n".join([*frames, summary])


def describe_frames(frames: Iterable[tuple[FrameType, int]]) -> Iterator[str]:
    """The user's innermost frames, each as its line and the shapes of the arrays named there."""
    own = [(frame, line) for frame, line in frames if _is_users(frame.f_code.co_filename)]
    for frame, line in own[-_FRAMES_SHOWN:]:
        file = frame.f_code.co_filename
        linecache.checkcache(file)
        code = linecache.getline(file, line, frame.f_globals).strip()
        # A notebook's cell has a made-up file name, so the function's name says more.
        where = file if Path(file).is_file() else frame.f_code.co_name
        yield f"{Place(Path(where), line)}: {code}"
        shapes = _shapes(frame, code)
        if shapes:
            yield "  " + ", ".join(shapes)


def _shapes(frame: FrameType, code: str) -> list[str]:
    """Of the arrays that a line of code names. Without the code, of all local arrays."""
    values = {**frame.f_globals, **frame.f_locals}
    names = _VARIABLE.findall(code) or frame.f_locals
    texts = []
    for name in dict.fromkeys(names):
        shape = getattr(values.get(name), "shape", None)
        if isinstance(shape, tuple):
            texts.append(f"{name}.shape = {tuple(shape)}")
    return texts


def _lies_in(module: ModuleType, folders: list[Path]) -> bool:
    attributes = getattr(module, "__dict__", {})  # asking a lazy module would make it load
    location = attributes.get("__file__")
    if not location:  # a namespace package has only folders
        location = next(iter(attributes.get("__path__", ())), "")
    if not location or not _is_users(location):
        return False
    path = Path(location).resolve()
    return any(path.is_relative_to(folder) for folder in folders)


def _is_users(file: str) -> bool:
    path = Path(file)
    is_installed = "site-packages" in path.parts or "dist-packages" in path.parts
    is_compiled = path.suffix in (".pyx", ".pxd") or file.startswith("<frozen")
    if is_installed or is_compiled:
        return False
    return not any(path.is_relative_to(folder) for folder in _NOT_THE_USERS)

"""Python code that the user names on the command line, and its exceptions. A spec never leads here."""

import __future__

import ast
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
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def split_name(text: str) -> tuple[Path, str | None]:
    """The two parts of `FILE.py:NAME`. The colon of `C:\\model.py` belongs to the file."""
    found = re.fullmatch(r"(.{2,})[:：]([\w.]*)", text)
    return (Path(found[1]), found[2] or None) if found else (Path(text), None)


class UserFile:
    """A Python file with its own import path and sibling modules, hidden from the rest of the program."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._siblings = {found.name for found in pkgutil.iter_modules([str(self.path.parent)])}
        self._siblings -= {*sys.stdlib_module_names, "nnspec", "__main__"}
        self.module = ModuleType(path.stem if path.stem in self._siblings else f"user_{path.stem}")
        self.module.__file__ = str(self.path)

    def run(self, skipping: tuple[type[Exception], ...] = ()) -> Exception | None:
        """Import the file, inside `imports()`. A script may end with a `sys.exit` that means success.

        An error among `skipping` is returned. After it only definitions run, since the rest of a script
        might overwrite the user's results.
        """
        tree, names, skipped = ast.parse(self.path.read_bytes(), self.path), vars(self.module), None
        flags = compile(tree, self.path, "exec").co_flags & __future__.annotations.compiler_flag
        for statement in tree.body:
            parts = list(ast.walk(statement))
            calls = any(isinstance(part, ast.Call) for part in parts)
            try:
                if not (skipped and calls) or isinstance(statement, _DEFINITIONS):
                    exec(compile(ast.Module([statement], []), self.path, "exec", flags), names)
                    continue
            except SystemExit as stop:
                if stop.code:
                    raise
                break
            except skipping as error:
                skipped, skipping = skipped or error, (Exception,)
            for part in parts:  # no older value may stand in for what the statement would have defined
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    names.pop(part.id, None)
                elif isinstance(part, (*_DEFINITIONS, ast.alias)):
                    names.pop(getattr(part, "asname", None) or part.name, None)
        return skipped

    @contextmanager
    def imports(self) -> Iterator[None]:
        """Meanwhile, `import` and `sys.argv` are as they would be under `python FILE.py`."""
        path, argv = sys.path, sys.argv
        names = {*self._siblings, self.module.__name__}
        hidden = {
            name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in names
        }
        before = set(sys.modules)
        sys.modules[self.module.__name__] = self.module
        sys.path, sys.argv = [str(self.path.parent), *path], [str(self.path)]
        try:
            yield
        finally:
            folders = [
                self.path.parent,
                *(Path(folder).resolve() for folder in sys.path if folder not in path),
            ]
            # Libraries stay imported, because many cannot be imported twice.
            for name in [name for name in set(sys.modules) - before if _lies_in(sys.modules[name], folders)]:
                del sys.modules[name]
            sys.modules.update(hidden)
            sys.path, sys.argv = path, argv

    def find(self, name: str) -> Any:
        """The value of a name such as `predict` or `model.predict`, or None."""
        found: Any = self.module
        for part in name.split("."):
            found = getattr(found, part, None)
        return found


@contextmanager
def imported(text: str) -> Iterator[Any]:
    """The object that `FILE.py:NAME` names. Its own imports work for as long as the `with` lasts."""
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
        if (found := file.find(name)) is None:
            choices = [key for key in vars(file.module) if key != name and not key.startswith("_")]
            remedy = suggest(name, choices) if choices else "define it"
            cause = f"sets '{name}' to None" if name in vars(file.module) else f"has nothing named '{name}'"
            raise SpecError.at(place, f"{cause}; {remedy}")
        yield found


def describe_error(error: BaseException) -> str:
    """The user's own lines that led to an exception, the shapes there, and the exception. It has no prose."""
    if isinstance(error, SyntaxError) and error.filename:
        place = Place(Path(error.filename), error.lineno or 0)
        return f"{place}: {(error.text or '').strip()}\n{type(error).__name__}: {error.msg}"
    summary = f"{type(error).__name__}: {str(error)[:1000]}".removesuffix(": ")
    return "\n".join([*describe_frames(traceback.walk_tb(error.__traceback__)), summary])


def describe_frames(frames: Iterable[tuple[FrameType, int]]) -> Iterator[str]:
    """The innermost of the user's frames, each as its line and the shapes of the arrays named there."""
    own = [(frame, line) for frame, line in frames if _is_users(frame.f_code.co_filename)]
    for frame, line in own[-_FRAMES_SHOWN:]:
        file = frame.f_code.co_filename
        linecache.checkcache(file)
        code = linecache.getline(file, line, frame.f_globals).strip()
        # A notebook's cell has a made-up file name, so the function's name says more.
        place = Place(Path(file if Path(file).is_file() else frame.f_code.co_name), line)
        yield f"{place}: {code}"
        values = {**frame.f_globals, **frame.f_locals}
        names = re.findall(r"(?<![\w.])\w+", code) or frame.f_locals
        shapes = {name: getattr(values.get(name), "shape", None) for name in names}
        if known := [f"{name}.shape = {tuple(s)}" for name, s in shapes.items() if isinstance(s, tuple)]:
            yield "  " + ", ".join(known)


def _lies_in(module: ModuleType, folders: list[Path]) -> bool:
    names = getattr(module, "__dict__", {})
    file = names.get("__file__") or next(iter(names.get("__path__", ())), "")
    return bool(file) and _is_users(file) and any(map(Path(file).resolve().is_relative_to, folders))


def _is_users(file: str) -> bool:
    path = Path(file)
    installed = {"site-packages", "dist-packages"} & set(path.parts) or path.suffix in (".pyx", ".pxd")
    return not (installed or file.startswith("<frozen") or any(map(path.is_relative_to, _NOT_THE_USERS)))

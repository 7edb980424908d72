"""Runs her file as she would, until it first calls the function under test."""

import __future__

import ast
import inspect
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, suppress
from importlib.util import decode_source
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from nnspec.user_code import UserFile

_FORWARD_PASS = re.compile("predict(?!ion)|forward|sequential|^query$|^think$", re.IGNORECASE)
_SOMETHING_ELSE = re.compile("test|backward|plot", re.IGNORECASE)  # forward_test_case, say
_MAGIC = re.compile(r"^([ \t]*)(%%?[a-z]|![a-z]).*$", re.MULTILINE)  # %matplotlib, or !pip
_MAIN_TESTS = ("__name__ == '__main__'", "'__main__' == __name__")
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


class Called(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]


class _Stop(BaseException):
    """Ends the file at its call, which may be the first of a long training."""


class Script:
    """A file of hers.

    Attributes:
        errors: Of the statements that raised. The run goes on after each.
        called: Its first call of the function, once it has made one.

    Raises:
        SyntaxError: It is not Python, even without the magics of a notebook.
    """

    def __init__(self, file: UserFile) -> None:
        self.file = file
        self.errors: list[BaseException] = []
        self.called: Called | None = None
        self._tree = _parsed(file.path)
        self._current_folder = Path.cwd()

    @property
    def functions(self) -> list[str]:
        """Its functions, and its methods as `Class.method`."""
        names = []
        for statement in self._tree.body:
            if isinstance(statement, ast.FunctionDef):
                names.append(statement.name)
            elif isinstance(statement, ast.ClassDef):
                methods = [part for part in statement.body if isinstance(part, ast.FunctionDef)]
                names += [f"{statement.name}.{method.name}" for method in methods]
        return [name for name in dict.fromkeys(names) if not name.endswith("__")]

    def likely_name(self) -> str:
        """`predict`, or else the outermost function that is named like a forward pass."""
        names = self.functions
        if "predict" in names:
            return "predict"
        passes = [name for name in names if _is_named_as_forward_pass(_last_part(name))]
        used = [name for name in passes if _mentions(self._tree, name)] or passes
        with_weights = {
            statement.name
            for statement in self._tree.body
            if isinstance(statement, ast.FunctionDef) and len(statement.args.args) > 1
        }
        choices = [
            [name for name in used if name.endswith(".predict")],
            self._outermost(used),
            list(with_weights),
        ]
        likeliest = next(filter(None, choices), [])
        if len(likeliest) == 1:
            return likeliest[0]
        # If several classes have this method, the file's first call decides.
        methods = set(map(_last_part, likeliest))
        return methods.pop() if len(methods) == 1 else "predict"

    def _outermost(self, names: list[str]) -> list[str]:
        """Those that none of the others calls."""
        last_parts = set(map(_last_part, names))
        definitions = [
            part
            for part in ast.walk(self._tree)
            if isinstance(part, ast.FunctionDef) and part.name in last_parts
        ]
        return [
            name
            for name in names
            if not any(d.name != _last_part(name) and _mentions(d, name) for d in definitions)
        ]

    def run(self, name: str) -> None:
        """Call it inside `UserFile.imports`, in a thread that has no tracer of its own."""
        sys.path.insert(1, str(self._current_folder))
        statements = self._tree.body
        if _mentions(self._tree, name):  # if not, its main part holds no call, and need not run
            statements = list(_with_main_part(statements))
        sys.settrace(self._watcher(name))
        with ExitStack() as stack, suppress(_Stop):
            stack.callback(sys.settrace, None)
            stack.enter_context(chdir(self.file.path.parent))  # scripts open their data by name
            for statement in statements:
                if self.called or not self._goes_on_after(statement):
                    break

    def _goes_on_after(self, statement: ast.stmt) -> bool:
        try:
            self._execute_in_either_folder(statement)
        except SystemExit as stop:
            if stop.code:
                self.errors.append(stop)
            return False
        except Exception as error:
            if "get_ipython" not in str(error):  # a saved notebook calls it for each magic
                self.errors.append(error)
            self._forget_names_of(statement)
        return True

    def _execute_in_either_folder(self, statement: ast.stmt) -> None:
        try:
            self._execute(statement)
        except FileNotFoundError:
            if Path.cwd() == self._current_folder:
                raise
            with chdir(self._current_folder):
                self._execute(statement)

    def _execute(self, statement: ast.stmt) -> None:
        # Statements run one by one, so each must be told of `from __future__ import annotations`.
        names = vars(self.file.module)
        is_lazy = names.get("annotations") is __future__.annotations
        flags = __future__.annotations.compiler_flag if is_lazy else 0
        exec(compile(ast.Module([statement], []), self.file.path, "exec", flags), names)

    def _forget_names_of(self, statement: ast.stmt) -> None:
        """No older value may stand in for what a failed statement would have defined."""
        names = vars(self.file.module)
        for part in ast.walk(statement):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                names.pop(part.id, None)
            elif isinstance(part, ast.alias):
                names.pop(part.asname or part.name, None)
            elif isinstance(part, _DEFINITIONS):
                names.pop(part.name, None)

    def _watcher(self, name: str) -> Callable[[FrameType, str, Any], None]:
        last = _last_part(name)
        # A saved notebook may define the function again, and only the last one counts.
        lines = [s.lineno for s in self._tree.body if getattr(s, "name", None) == name]
        replaced = set(lines[:-1])

        def watch(frame: FrameType, event: str, argument: Any) -> None:
            code = frame.f_code
            if code.co_name != last or code.co_firstlineno in replaced or self.called:
                return
            if function := self._function_in(frame, name):
                self.called = _call_in(frame, function)
                raise _Stop

        return watch

    def _function_in(self, frame: FrameType, name: str) -> Any:
        """The function of this name, if the frame runs it. A method needs no class in its name."""
        code = frame.f_code
        found = self.file.find(name)
        if found is None and "." not in name:
            found = self.file.find(code.co_qualname)
        if inspect.ismethod(found):
            is_its_object = frame.f_locals.get(code.co_varnames[0]) is found.__self__
            found = found.__func__ if is_its_object else None
        inner = inspect.unwrap(found) if callable(found) else None
        return found if getattr(inner, "__code__", None) is code else None


def _last_part(name: str) -> str:
    """A method's name without its class."""
    return name.rpartition(".")[2]


def _is_named_as_forward_pass(name: str) -> bool:
    return bool(_FORWARD_PASS.search(name)) and not _SOMETHING_ELSE.search(name)


def _mentions(code: ast.AST, name: str) -> bool:
    last = _last_part(name)
    return any(last in (getattr(p, "id", None), getattr(p, "attr", None)) for p in ast.walk(code))


def _parsed(path: Path) -> ast.Module:
    source = path.read_bytes()
    try:
        return ast.parse(source, path)
    except SyntaxError as error:
        if not _MAGIC.match(error.text or ""):
            raise
    return ast.parse(_MAGIC.sub(r"\1pass", decode_source(source)), path)


def _with_main_part(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) in _MAIN_TESTS:
            yield from statement.body
        else:
            yield statement


def _call_in(frame: FrameType, function: Callable[..., Any]) -> Called:
    """The arguments that a frame starts with."""
    signature = inspect.signature(function)
    bound = signature.bind_partial()
    bound.arguments.update({name: frame.f_locals[name] for name in signature.parameters})
    return Called(function, bound.args, bound.kwargs)

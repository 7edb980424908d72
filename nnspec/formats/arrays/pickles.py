"""A pickle as plain data. Unlike Python's own unpickler, this never imports or calls what a file names."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pickletools import genops
from typing import Any

from nnspec.formats.refusal import Refused

MAX_STEPS = 5_000_000
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
# The binary protocols' numbers, text and bytes.
_LITERALS = ("BININT", "BINFLOAT", "LONG1", "LONG4", "BINUNICODE", "BINSTRING", "BINBYTES", "BYTEARRAY8")
_TUPLES = {"EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}


@dataclass(eq=False)
class Call:
    """A call that the pickle asks for, and that is never made."""

    name: str
    arguments: Any = ()


def unpickled(file: BytesIO, admit: Callable[[Call], None]) -> Any:
    """The next pickle, as dicts, lists, plain values and Calls. `admit` sees each name and id first.

    Tuples become lists, an OrderedDict becomes a dict, and a persistent id is a Call named ''.
    """
    stack: list[Any] = []
    outer: list[list[Any]] = []
    memo: dict[Any, Any] = {}
    for step, (opcode, argument, _) in enumerate(genops(file)):
        code: str = opcode.name
        if step > MAX_STEPS:
            raise Refused("it holds millions of things besides tensors; save only the state_dict")
        if code in ("TUPLE", "APPENDS", "SETITEMS", "ADDITEMS", "FROZENSET", "POP_MARK"):
            items, stack = stack, outer.pop()
        elif count := {"APPEND": 1, "SETITEM": 2, **_TUPLES}.get(code):
            items = [stack.pop() for _ in range(count)][::-1]
        match code:
            case "MARK":
                outer.append(stack)
                stack = []
            case "BINPUT" | "LONG_BINPUT" | "MEMOIZE":
                memo[len(memo) if argument is None else argument] = stack[-1]
            case "BINGET" | "LONG_BINGET":
                stack.append(memo[argument])
            case "EMPTY_DICT" | "EMPTY_LIST" | "EMPTY_TUPLE" | "EMPTY_SET":
                stack.append({} if code == "EMPTY_DICT" else [])
            case "TUPLE" | "TUPLE1" | "TUPLE2" | "TUPLE3" | "FROZENSET":
                stack.append(items)
            case "APPEND" | "APPENDS" | "ADDITEMS":
                stack[-1].extend(items)
            case "SETITEM" | "SETITEMS":
                if not isinstance(stack[-1], Call):
                    stack[-1] |= _entries(zip(items[::2], items[1::2], strict=True))
            case "GLOBAL" | "STACK_GLOBAL":
                name = ".".join(str(argument).split(" ") if argument else [stack.pop(-2), stack.pop()])
                stack.append(Call(name))
                admit(stack[-1])
            case "REDUCE" | "NEWOBJ":
                arguments, name = stack.pop(), stack.pop().name
                if name != "collections.OrderedDict":
                    stack.append(Call(name, arguments))
                else:  # Python 2 gives the entries as an argument, which is used up
                    stack.append(_entries(pairs := arguments[0] if arguments else []))
                    pairs.clear()
            case "BINPERSID":
                stack.append(Call("", stack.pop()))
                admit(stack[-1])
            case "BUILD" | "POP":  # an object's attributes, such as a state_dict's _metadata
                stack.pop()
            case _ if code in _CONSTANTS or code.removeprefix("SHORT_").startswith(_LITERALS):
                stack.append(_CONSTANTS.get(code, argument))
            case _ if code not in ("PROTO", "FRAME", "STOP", "POP_MARK"):
                raise Refused(f"it is a pickle that uses {code}, which torch.save does not write")
    return stack.pop()


def _entries(pairs: Any) -> dict[str, Any]:
    return {str(key): value for key, value in pairs if isinstance(key, str | int)}

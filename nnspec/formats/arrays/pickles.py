"""A pickle as plain data. Unlike Python's unpickler, this never imports or calls what it names."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pickletools import genops
from typing import Any

from nnspec.formats.refusal import Refused

MAX_STEPS = 5_000_000
PERSISTENT_ID = ""  # the name of a Call that refers to data outside the pickle
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
# The names of the opcodes for numbers, text and bytes start with one of these.
_LITERALS = (
    "BININT",
    "BINFLOAT",
    "LONG1",
    "LONG4",
    "BINUNICODE",
    "SHORT_BINUNICODE",
    "BINSTRING",
    "SHORT_BINSTRING",
    "BINBYTES",
    "SHORT_BINBYTES",
    "BYTEARRAY8",
)
# Opcodes that take items from the stack: all since the last MARK, or a fixed number.
_TAKE_TO_MARK = ("TUPLE", "APPENDS", "SETITEMS", "ADDITEMS", "FROZENSET", "POP_MARK")
_TAKE_COUNT = {"APPEND": 1, "SETITEM": 2, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}


@dataclass(eq=False)
class Call:
    """A call that the pickle asks for, and that is never made."""

    name: str
    arguments: Any = ()


def unpickled(file: BytesIO, note_id: Callable[[Any], None] | None = None) -> Any:
    """The next pickle, as dicts, lists, plain values and Calls.

    Tuples become lists, and an OrderedDict becomes a dict.
    `note_id` sees each persistent id as it is read.
    """
    stack: list[Any] = []
    below_marks: list[list[Any]] = []  # each MARK starts a new stack, and the old one waits here
    memo: dict[Any, Any] = {}
    for step, (opcode, argument, _) in enumerate(genops(file)):
        code: str = opcode.name
        if step > MAX_STEPS:
            raise Refused("it holds millions of things besides tensors; save only the state_dict")
        if code in _TAKE_TO_MARK:
            items = stack
            stack = below_marks.pop()
        elif code in _TAKE_COUNT:
            items = [stack.pop() for _ in range(_TAKE_COUNT[code])]
            items.reverse()

        match code:
            case "MARK":
                below_marks.append(stack)
                stack = []
            case "BINPUT" | "LONG_BINPUT":
                memo[argument] = stack[-1]
            case "MEMOIZE":
                memo[len(memo)] = stack[-1]
            case "BINGET" | "LONG_BINGET":
                stack.append(memo[argument])
            case "EMPTY_DICT":
                stack.append({})
            case "EMPTY_LIST" | "EMPTY_TUPLE" | "EMPTY_SET":
                stack.append([])
            case "TUPLE" | "TUPLE1" | "TUPLE2" | "TUPLE3" | "FROZENSET":
                stack.append(items)
            case "APPEND" | "APPENDS" | "ADDITEMS":
                if not isinstance(stack[-1], Call):
                    stack[-1].extend(items)
            case "SETITEM" | "SETITEMS":
                if not isinstance(stack[-1], Call):
                    keys = items[::2]
                    values = items[1::2]
                    stack[-1] |= _entries(zip(keys, values, strict=True))
            case "GLOBAL":  # the argument is "module name"
                stack.append(Call(str(argument).replace(" ", ".")))
            case "STACK_GLOBAL":
                name = stack.pop()
                module = stack.pop()
                stack.append(Call(".".join([module, name])))
            case "REDUCE" | "NEWOBJ":
                arguments = stack.pop()
                function = stack.pop()
                stack.append(_result_of(function.name, arguments))
            case "BINPERSID":
                stack.append(Call(PERSISTENT_ID, stack.pop()))
                if note_id:
                    note_id(stack[-1].arguments)
            case "BUILD" | "POP":  # an object's attributes, such as a state_dict's _metadata
                stack.pop()
            case "PROTO" | "FRAME" | "STOP" | "POP_MARK":
                pass
            case _ if code in _CONSTANTS:
                stack.append(_CONSTANTS[code])
            case _ if code.startswith(_LITERALS):
                stack.append(argument)
            case _:
                raise Refused(f"it is a pickle that uses {code}, which torch.save does not write")
    return stack.pop()


def _result_of(name: str, arguments: Any) -> Call | dict[str, Any]:
    """What stands in for the result of a call."""
    if name != "collections.OrderedDict":
        return Call(name, arguments)
    pairs = arguments[0] if arguments else []  # Python 2 gives the entries as an argument
    entries = _entries(pairs)
    pairs.clear()  # or a small pickle could have one long list copied again and again
    return entries


def _entries(pairs: Any) -> dict[str, Any]:
    return {str(key): value for key, value in pairs if isinstance(key, str | int)}

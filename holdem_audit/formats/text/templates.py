"""Find out where a builder puts its arguments, so that a line can be read without calling it.

The builder is called once with a `Blank` for each value. Most only move their arguments into an
event, which then serves as a template. One that looks at a value makes the blank raise.
"""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar, cast

from holdem_audit.model.hand import Problem
from holdem_audit.model.value import Value

T = TypeVar("T")


class Blank:
    """A value that each line has anew: the expression that gives it, with `{}` for each part."""

    __slots__ = ("expression", "parts")

    def __init__(self, expression: str, *parts: Any) -> None:
        self.expression = expression
        self.parts = parts

    def __add__(self, other: Any) -> "Blank":
        # A sum of many nests too deeply to compile, so it is left to the builder.
        return Blank("({} + {})", self, other) if " + " not in self.expression else self._refuse()

    def __radd__(self, other: Any) -> "Blank":
        return Blank("({} + {})", other, self) if other else self

    def __ror__(self, other: Any) -> "Blank":
        return Blank("({} | {})", other, self)

    def __getitem__(self, part: slice) -> "Blank":
        if type(part) is not slice or part.step:
            self._refuse()
        return Blank("{}[{}:{}]", self, part.start, part.stop)

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("a blank has no value yet")

    # All that any object allows. The rest, such as `<` or `int`, raises by itself.
    __bool__ = __eq__ = __ne__ = __hash__ = __repr__ = __str__ = __format__ = _refuse


def later(function: Callable[..., T], value: Any, *more: Any) -> T:
    """For a builder: call a function that looks at a value, or leave the call to each line."""
    if type(value[0] if type(value) is tuple else value) is not Blank:
        return function(value, *more)
    return cast(T, Blank(f"{{}}({'{}, ' * (1 + len(more))})", function, value, *more))


def statement_source(
    build: Callable[..., Any], arguments: dict[str, Any], player: Blank | None
) -> tuple[str, list[Any]]:
    """An expression for what `build` gives with its `number` and player, and its constants."""
    constants: list[Any] = []
    try:
        template = numbered(build(**arguments), Blank("number"), player)
        if isinstance(template, Value):
            values = template.arguments()
            call = Blank(f"{{}}({'{}, ' * len(values)})", type(template), *values)
            return _source(call, constants), constants
        return _source(Blank("new({}, {})", type(template), tuple(template)), constants), constants
    except (TypeError, AttributeError, ValueError):
        constants.clear()
    keywords = "".join(f"{name}={{}}, " for name in arguments)
    call = Blank(f"numbered({{}}({keywords}), number, {{}})", build, *arguments.values(), player)
    return _source(call, constants), constants


def _source(value: Any, constants: list[Any]) -> str:
    kind = type(value)
    if kind is Blank:
        return str(value.expression).format(*[_source(part, constants) for part in value.parts])
    if value is None or kind in (bool, int):
        return repr(value)
    if kind is tuple:
        return f"({''.join(f'{_source(item, constants)}, ' for item in value)})"
    if kind is dict:
        pairs = (f"{key!r}: {_source(item, constants)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if kind is str or callable(value):
        constants.append(value)
        return f"constant{len(constants) - 1}"
    raise TypeError(f"a {kind.__name__} may hide a blank")


def numbered(built: Any, number: Any, player: Any) -> Any:
    kind = type(built)
    if isinstance(built, Value):
        rest = built.arguments()[1:]
        return (
            kind(number, *rest)
            if player is None or kind is Problem
            else kind(number, player, *rest[1:])
        )
    if player is None:
        return tuple.__new__(kind, (number, *built[1:]))
    return tuple.__new__(kind, (number, player, *built[2:]))

"""The base of the model's classes, of which millions are made."""

from typing import Any

from mypy_extensions import mypyc_attr


@mypyc_attr(acyclic=True)
class Value:
    """Compared, shown and pickled by its fields.

    A subclass is a dataclass, so that `dataclasses.replace` gives a changed copy and mypy checks
    it. It writes its own `__init__`, with the fields in order, because mypyc compiles that to a
    few machine instructions and leaves a generated one to the interpreter.
    """

    def arguments(self) -> tuple[object, ...]:
        """What `__init__` takes to make this value again."""
        return tuple([getattr(self, name) for name in _field_names(self)])

    def described(self, without: tuple[str, ...] = ()) -> str:
        shown = [f"{n}={getattr(self, n)!r}" for n in _field_names(self) if n not in without]
        return f"{type(self).__name__}({', '.join(shown)})"

    def __repr__(self) -> str:
        return self.described()

    def __eq__(self, other: object) -> bool:
        same_kind = type(other) is type(self)
        return same_kind and isinstance(other, Value) and other.arguments() == self.arguments()

    def __hash__(self) -> int:
        return hash(self.arguments())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.arguments()


def _field_names(value: Any) -> tuple[str, ...]:
    names: tuple[str, ...] = value.__match_args__
    return names

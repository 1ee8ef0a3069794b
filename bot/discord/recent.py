"""A memory that cannot grow."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """The latest values, by id. Nothing kept here may matter after a restart."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._values: dict[int | str, T] = {}

    def keep(self, key: int | str, value: T) -> None:
        self._values.pop(key, None)
        self._values[key] = value
        if len(self._values) > self._most:
            del self._values[next(iter(self._values))]

    def get(self, key: int | str) -> T | None:
        return self._values.get(key)

    def take(self, key: int | str) -> T | None:
        return self._values.pop(key, None)

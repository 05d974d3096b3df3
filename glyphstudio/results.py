"""What the result of every command can say of itself."""

from typing import Any


class Result:
    """Its `repr` is its description, on one line."""

    def __init_subclass__(cls) -> None:
        cls.__repr__ = Result.__repr__  # type: ignore[method-assign]  # or `dataclass` writes its own

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {' '.join(self.describe().split())}>"

    def describe(self) -> str:
        raise NotImplementedError

    def facts(self) -> dict[str, Any]:
        """Its figures, for `--json` and for a sweep's table."""
        return {}

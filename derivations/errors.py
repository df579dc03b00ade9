"""The errors that a user can cause. Each message names the cause and the remedy."""


class WorkingsError(ValueError):
    """The root of every error that comes from a user's input."""


class UnreadableError(WorkingsError):
    """A formula that the reader does not understand, and the place where it stopped."""

    def __init__(self, problem: str, source: str = "", position: int = 0) -> None:
        self.problem, self.source, self.position = problem, source, position
        rest = " ".join(source[position : position + 30].split())
        place = f" at `{rest}`" if rest else " at the end" if source.strip() else ""
        super().__init__(problem + place)

"""What the build tells the referee about their edition. None of it goes into the site."""

from dataclasses import dataclass, field


@dataclass
class Account:
    """What was held back, and the warnings. Each line starts with the file or the entry that it is about."""

    held_back: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def hold(self, place: str, why: str) -> None:
        self.held_back.append(f"{place}: {why}")

    def warn(self, place: str, cause: str) -> None:
        self.warnings.append(f"{place}: {cause}")

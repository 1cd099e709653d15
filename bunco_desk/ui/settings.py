"""This module keeps what this computer remembers between runs. None of it is part of a club."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from bunco_desk.folders import data_folder

ZOOMS = (1.0, 1.1, 1.25, 1.5, 1.75, 2.0)
_FILE = "settings.json"


@dataclass(slots=True)
class Settings:
    """The settings are the last club, the place in it, and the window's size and look."""

    last_club: str = ""
    appearance: str = "system"
    zoom: float = 1.0
    geometry: str = ""
    place: dict[str, Any] = field(default_factory=dict)  # where the last club was left
    seen_copies: list[str] = field(default_factory=list)  # other versions, already dealt with

    @property
    def last_path(self) -> Path | None:
        return Path(self.last_club) if self.last_club else None

    @staticmethod
    def load() -> "Settings":
        """Read the settings. Whatever is missing or unreadable is left at its default."""
        settings = Settings()
        with suppress(OSError, ValueError, AttributeError):
            saved = json.loads((data_folder() / _FILE).read_text(encoding="utf-8"))
            for key, default in asdict(settings).items():
                if type(saved.get(key)) is type(default):
                    setattr(settings, key, saved[key])
        if settings.zoom not in ZOOMS:
            settings.zoom = 1.0
        return settings

    def save(self) -> None:
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
            (data_folder() / _FILE).write_text(json.dumps(asdict(self)), encoding="utf-8")

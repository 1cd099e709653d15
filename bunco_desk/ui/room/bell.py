"""The bell: a sound made from a few decaying sine waves, and played if there is any audio."""

import io
import math
import wave
from array import array
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl

from bunco_desk.folders import data_folder

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QSoundEffect

_RATE, _SECONDS, _PITCH = 22_050, 1.8, 1320
_STRIKES = (0.0, 0.18, 0.36)
# A desk bell's overtones are not whole multiples: each is a ratio, a loudness and a decay rate.
_PARTIALS = ((1.0, 1.0, 2.6), (1.004, 0.5, 2.6), (2.74, 0.45, 4.5), (5.2, 0.2, 9.0))


def bell_wav() -> bytes:
    length = int(_RATE * _SECONDS)
    strike = [
        sum(
            loud * math.exp(-decay * n / _RATE) * math.sin(math.tau * _PITCH * ratio * n / _RATE)
            for ratio, loud, decay in _PARTIALS
        )
        for n in range(length)
    ]
    starts = [int(at * _RATE) for at in _STRIKES]
    mixed = [
        sum(strike[n - start] for start in starts if n >= start) * (1 - n / length)
        for n in range(length)
    ]
    gain = 30_000 / max(map(abs, mixed))
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, _RATE, length, "NONE", ""))
        file.writeframes(array("h", (int(sample * gain) for sample in mixed)).tobytes())
    return content.getvalue()


def load_bell(parent: QObject) -> "QSoundEffect | None":
    """`None` on a computer with no sound."""
    with suppress(ImportError, OSError):
        from PySide6.QtMultimedia import QMediaDevices, QSoundEffect

        if QMediaDevices.audioOutputs():
            path = data_folder() / "bell.wav"
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(bell_wav())
            sound = QSoundEffect(parent)
            sound.setSource(QUrl.fromLocalFile(str(path)))
            return sound
    return None

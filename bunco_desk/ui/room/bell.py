"""The bell's sound is made from a few decaying sine waves, and played if there is any audio."""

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

_SAMPLE_RATE = 22_050
_SECONDS = 1.8
_PITCH_HERTZ = 1320
_STRIKE_SECONDS = (0.0, 0.18, 0.36)
# A desk bell's overtones are not whole multiples: each is a ratio, a loudness and a decay rate.
_PARTIALS = ((1.0, 1.0, 2.6), (1.004, 0.5, 2.6), (2.74, 0.45, 4.5), (5.2, 0.2, 9.0))


def _strike_sample(number: int) -> float:
    """Return the sound of one strike, this many samples after it."""
    return sum(
        loudness
        * math.exp(-decay * number / _SAMPLE_RATE)
        * math.sin(math.tau * _PITCH_HERTZ * ratio * number / _SAMPLE_RATE)
        for ratio, loudness, decay in _PARTIALS
    )


def bell_wav() -> bytes:
    """Return a WAV file of a desk bell that is struck three times and fades out."""
    length = int(_SAMPLE_RATE * _SECONDS)
    strike = [_strike_sample(n) for n in range(length)]
    starts = [int(seconds * _SAMPLE_RATE) for seconds in _STRIKE_SECONDS]
    mixed = [
        sum(strike[n - start] for start in starts if n >= start) * (1 - n / length)
        for n in range(length)
    ]
    gain = 30_000 / max(map(abs, mixed))
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, _SAMPLE_RATE, length, "NONE", ""))  # mono, 16 bits
        file.writeframes(array("h", (int(sample * gain) for sample in mixed)).tobytes())
    return content.getvalue()


def load_bell(parent: QObject) -> "QSoundEffect | None":
    """Return the bell, ready to play, or `None` on a computer with no sound."""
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

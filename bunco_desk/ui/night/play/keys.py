"""The Play step is worked with these keys. Each group of letters lies as a card's seats do."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.model.table import EMPTY, Mark
from bunco_desk.services.night import tables
from bunco_desk.ui.kit.controls import ENTER_KEYS, typed_text
from bunco_desk.ui.night.play.entry import TableEntry

MARK_KEYS: dict[Mark, str] = {"buncos": "QWASZ", "babies": "ERDFC"}
PICK_KEYS = "UIJKM"
_Key = Qt.Key
_SHORTCUT_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_LONGEST_POINTS = 3


def press(entry: TableEntry, event: QKeyEvent) -> bool:
    """Act on a key, and return whether it meant something."""
    if not entry.tables or (event.modifiers() & _SHORTCUT_MODIFIERS and not typed_text(event)):
        return False
    if entry.seating:
        return _take_seating_key(entry, event) or _take_moving_key(entry, event)
    if _take_moving_key(entry, event):
        return True
    if event.isAutoRepeat():  # a key held down must not enter a run of results
        return True
    return (entry.night.keeps_points and _take_points_key(entry, event)) or _take_result_key(
        entry, event
    )


def legend(entry: TableEntry) -> list[tuple[str, str]]:
    """Return the keys that apply now, and what each does."""
    if entry.seating:
        return [("A–Z", "first letters"), ("Enter", "seat"), ("↓", "next match"), ("⌫", "back")]
    table = entry.table
    seats = len(entry.table.seats)
    keys = [("0–9 Enter", "points")] if entry.night.keeps_points else []
    keys.append(("← →" if len(table.sides) == 2 else PICK_KEYS[:seats], "who won"))
    keys.append((MARK_KEYS["buncos"][:seats], "bunco"))
    if entry.night.rules.has_babies:
        keys.append((MARK_KEYS["babies"][:seats], "baby"))
    keys.append(("⌫", "take back"))
    if table.has_partners:
        keys.append(("P", "partners"))
    return [*keys, ("↑ ↓", "table"), (".", "more")]


def _take_moving_key(entry: TableEntry, event: QKeyEvent) -> bool:
    index = entry.index
    number = entry.number
    places: dict[int, tuple[int, int | None]] = {
        _Key.Key_Down: (index, number + 1),
        _Key.Key_Up: (index, number - 1),
        _Key.Key_PageDown: (index + 1, number),
        _Key.Key_PageUp: (index - 1, number),
        _Key.Key_Home: (0, 0),
        _Key.Key_End: (entry.live_round, None),
        _Key.Key_Escape: (index, number),
    }
    if event.key() == _Key.Key_Escape:
        entry.picked = []
    if event.key() in places:
        entry.go_to(*places[event.key()])
    return event.key() in places


def _take_seating_key(entry: TableEntry, event: QKeyEvent) -> bool:
    key = event.key()
    text = event.text()
    place = entry.table.seats.index(EMPTY)
    if key in ENTER_KEYS or (key == _Key.Key_Tab and entry.typed):
        if (seat := entry.candidate()) is not None:
            entry.seat(place, seat)
    elif key in (_Key.Key_Down, _Key.Key_Up) and entry.typed:
        entry.step_match(1 if key == _Key.Key_Down else -1)
    elif key == _Key.Key_Backspace and entry.typed:
        entry.type(entry.typed[:-1])
    elif key == _Key.Key_Backspace and place:
        entry.go_to(entry.index, entry.number)
        entry.seat(place - 1, EMPTY)
    elif key == _Key.Key_Backspace and entry.number:  # back to the last seat of the table before
        entry.go_to(entry.index, entry.number - 1)
        entry.seat(len(entry.table.seats) - 1, EMPTY)
    elif text and text.isprintable():
        entry.type(entry.typed + text)
    else:
        return False
    return True


def _take_points_key(entry: TableEntry, event: QKeyEvent) -> bool:
    key = event.key()
    text = event.text()
    begun = bool(entry.typed or entry.points)
    if text.isascii() and text.isdigit():
        entry.type((entry.typed + text)[:_LONGEST_POINTS])
    elif begun and key in (*ENTER_KEYS, _Key.Key_Space, _Key.Key_Minus, _Key.Key_Tab):
        entry.enter_points()
    elif begun and key == _Key.Key_Backspace:
        entry.type(entry.typed[:-1] if entry.typed else str(entry.points.pop()))
    else:
        return False
    return True


def _take_result_key(entry: TableEntry, event: QKeyEvent) -> bool:
    key = event.key()
    letter = event.text().upper() or "?"
    mark = next((mark for mark, keys in MARK_KEYS.items() if letter in keys), None)
    if key in (_Key.Key_Left, _Key.Key_Right):
        if len(entry.table.sides) == 2:
            entry.win(0 if key == _Key.Key_Left else 1)
    elif mark:
        entry.mark(MARK_KEYS[mark].index(letter), mark)
    elif letter in PICK_KEYS:
        entry.pick(PICK_KEYS.index(letter))
    elif letter == "P":
        entry.enter(tables.next_pairing)
    elif key == _Key.Key_Backspace and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
        entry.take_back()
    elif key in (_Key.Key_Delete, _Key.Key_Backspace):
        entry.enter(tables.clear_table)
    elif letter.isascii() and letter.isdigit():
        entry.type_table(entry.typed + letter)
    else:
        return False
    return True

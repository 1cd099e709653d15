"""The Print page has a field for each option in the catalogue, and shows those of one sheet."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from bunco_desk.domain.basics.words import listed
from bunco_desk.printing.catalogue import LARGE_PRINT, Sheet, all_options
from bunco_desk.printing.options import Control, DropDown, Option, TickBox, TickList
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.kit.controls import check_box, label, tip
from bunco_desk.ui.kit.fields import Choice
from bunco_desk.ui.kit.layout import column, panel


class _PartTicks:
    """These are the ticks of a list's parts, and one more that leaves out all that is reusable."""

    def __init__(self, control: TickList, ticked: Callable[[], object]) -> None:
        self._reusable = control.reusable
        self._ticked = ticked
        self._boxes = {key: check_box(text, True, self._tick_part) for key, text in control.parts}
        for box in self._boxes.values():
            box.setAccessibleName(f"{control.label}: {box.accessibleName()}")
        self.widget = panel(column(label(control.label, "quiet"), *self._boxes.values(), gap=2))
        self.skips_reusable = check_box("Skip what you can reuse", False, self._skip_reusable)
        names = listed(text.lower() for key, text in control.parts if key in control.reusable)
        self.skips_reusable.setToolTip(tip(f"Leave out the {names}."))

    @property
    def left_out(self) -> list[str]:
        return [key for key, box in self._boxes.items() if not box.isChecked()]

    def _tick_part(self, _: bool) -> None:
        self.skips_reusable.setChecked(set(self._reusable) <= set(self.left_out))
        self._ticked()

    def _skip_reusable(self, skips: bool) -> None:
        for key in self._reusable:
            self._boxes[key].setChecked(not skips)
        self._ticked()


class OptionFields:
    """These fields keep the secretary's choices from one sheet to the next."""

    def __init__(self, ticked: Callable[[], object], picked: Callable[[], object]) -> None:
        """Make the fields. `ticked` hears a tick box being clicked, and `picked` a drop-down."""
        self._tick_boxes: dict[TickBox, QCheckBox] = {}
        self._drop_downs: dict[DropDown, Choice[Any]] = {}
        self._tick_lists: dict[TickList, _PartTicks] = {}
        self._widgets: dict[Control, QWidget] = {}
        for option in all_options():
            control = option.control
            if isinstance(control, TickBox):
                box = check_box(control.label, option.default, lambda _: ticked())
                box.setAccessibleName(control.accessible_name or control.label)
                self._tick_boxes[control] = self._widgets[control] = box
            elif isinstance(control, TickList):
                self._tick_lists[control] = _PartTicks(control, ticked)
                self._widgets[control] = self._tick_lists[control].widget
            else:
                field = Choice(control.label, [(option.default, "")], chosen=lambda _: picked())
                self._drop_downs[control] = field
                self._widgets[control] = panel(column(label(control.label, "quiet"), field, gap=2))

    @property
    def widgets(self) -> list[QWidget]:
        """Return what the page is to lay out, with the drop-downs above the tick boxes."""
        controls: list[Control] = [*self._drop_downs, *self._tick_boxes, *self._tick_lists]
        return [self._widgets[control] for control in controls]

    @property
    def large_print(self) -> QWidget:
        return self._tick_boxes[LARGE_PRINT]

    @property
    def leading(self) -> list[QWidget]:
        """Return the ticks that go above all else, where a small window still shows them."""
        return [self.large_print, *(ticks.skips_reusable for ticks in self._tick_lists.values())]

    def show_for(self, sheet: Sheet, club: ClubFile, has_players: bool) -> None:
        """Show this sheet's fields, with the club's present choices, and hide the rest."""
        shown = set()
        for option in sheet.options:
            control = option.control
            if isinstance(control, DropDown):
                field = self._drop_downs[control]
                field.offer(control.choices(club), field.value())
                shown.add(self._widgets[control])
            elif has_players or isinstance(control, TickList) or not control.needs_players:
                shown.add(self._widgets[control])
        for widget in self._widgets.values():
            widget.setVisible(widget in shown)
        for ticks in self._tick_lists.values():
            ticks.skips_reusable.setVisible(ticks.widget in shown)

    def select(self, options: list[Option], choices: Mapping[str, int | str]) -> None:
        """Pick from the drop-downs of these options what `choices` has under their names."""
        for option in options:
            if isinstance(option.control, DropDown) and option.name in choices:
                self._drop_downs[option.control].select(choices[option.name])

    def choices(self, options: list[Option]) -> dict[str, object]:
        """Return what is chosen for these options, by their names."""
        return {option.name: self._value(option.control) for option in options}

    def _value(self, control: Control) -> object:
        if isinstance(control, TickBox):
            return self._tick_boxes[control].isChecked()
        if isinstance(control, TickList):
            return self._tick_lists[control].left_out
        return self._drop_downs[control].value()

    @property
    def is_private(self) -> bool:
        return any(box.isChecked() for box in self._private_boxes())

    def forget(self, sheet: Sheet) -> None:
        """Let a sheet's drop-downs start again from their first choices."""
        for option in sheet.options:
            if isinstance(option.control, DropDown):
                self._drop_downs[option.control].offer([(option.default, "")])

    def clear_private(self) -> None:
        for box in self._private_boxes():
            box.setChecked(False)

    def _private_boxes(self) -> list[QCheckBox]:
        return [box for control, box in self._tick_boxes.items() if control.is_private]

"""Moving in ends here, with the secretary's own totals beside the club's."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.words import count
from bunco_desk.services.imports.history import Comparison
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.layout import column
from bunco_desk.ui.kit.notices import notice
from bunco_desk.ui.kit.rows import Rows


def show_side_by_side(
    parent: QWidget, desk: Desk, found: Sequence[Comparison], report: str, warnings: str = ""
) -> None:
    """List the differences first, each with its cell. Of the report, only `warnings` show."""

    def cells(number: int) -> Cells:
        one = found[number]
        hers, ours = (
            "" if n is None else desk.money(n, always_cents=True) if one.is_money else str(n)
            for n in (one.hers, one.ours)
        )
        if one.differs:
            verdict = Cell(
                f"Differs: see {one.cells}", colour="warn", fill="warn_wash", tip=one.cells
            )
        else:
            verdict = Cell("" if one.hers is None else "The same", colour="good")
        return one.what, hers, ours, verdict

    form = Form(parent, "Your totals beside ours", width=820)
    if warnings:
        form.add("", notice(warnings, "warn"))
    form.add("", notice(_verdict(found), "warn" if any(one.differs for one in found) else "good"))
    rows = Rows("Your totals beside ours", height=34)
    columns = words("", 220, 2), Column("Your sheet", 110), Column("Here", 110), words(" ", 240, 2)
    rows.fill(columns, sorted(range(len(found)), key=lambda n: not found[n].differs), cells)
    form.add("", rows, grows=True)
    where = label(kind="quiet", wrap=True)
    rows.moved.connect(
        lambda n: where.setText(f"{found[n].what}: see {found[n].cells}" if found[n].cell else "")
    )
    rows.keeps_selection = True
    rows.go_to(rows.rows.keys[0])
    form.add("", where)
    form.add_fold("What came in", column(label(report, wrap=True)))
    form.run("Close", height=620)


def _verdict(found: Sequence[Comparison]) -> str:
    if differing := sum(one.differs for one in found):
        return (
            f"It is imported, and {count(differing, 'total differs', 'totals differ')} from yours. "
            "Look at the cell in your sheet. If we misread it, press Undo and import it again."
        )
    if all(one.hers is None for one in found):
        return "It is imported. Your sheet has no totals of its own, so please check these."
    return "It is imported, and each of these totals is the same as on your sheet."

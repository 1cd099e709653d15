"""A finished night has a picture of its winners, to copy or to save."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from bunco_desk.domain.model.night import Night
from bunco_desk.exchange.files import replacing
from bunco_desk.printing.picture import NightPicture
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.look import px


def share_picture(parent: QWidget, desk: Desk, night: Night) -> None:
    stationery = replace(exporting.local_stationery(desk, night), spell=local.long_date)
    picture = NightPicture.read(desk.club, night)
    image = picture.image(stationery)
    winners = picture.prizes_won(stationery)
    form = Form(parent, "For the group chat", width=520)
    preview = QLabel()
    ratio = parent.devicePixelRatioF()
    small = image.scaledToHeight(int(px(520) * ratio), Qt.TransformationMode.SmoothTransformation)
    small.setDevicePixelRatio(ratio)
    preview.setPixmap(QPixmap.fromImage(small))
    preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
    preview.setAccessibleName("; ".join(f"{prize}: {names}" for prize, names, _ in winners))
    form.add("", preview)

    def copy() -> None:
        QApplication.clipboard().setImage(image)
        desk.say("The picture is copied. Paste it into the group chat or an email.")

    def write(_: object, target: Path) -> None:
        with replacing(target) as draft:
            if not image.save(str(draft)):
                raise OSError("the picture did not fit")

    def save() -> None:
        form.accept()
        exporting.save_beside_club(desk, f"{night.date} winners", ".png", write)

    form.buttons.insertWidget(0, Button("Save it", save, icon_name="download"))
    form.run("Copy the picture", copy, cancel="Close")

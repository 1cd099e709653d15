"""Copying a message about a night, opening it as an email, and changing its wording."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.messages import BLANKS, MESSAGES, Message
from bunco_desk.services.season import messages
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, MenuItem
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, lines_field
from bunco_desk.ui.kit.layout import column

_LONGEST_LINK = 2000  # Windows cuts a longer one


def copy_message(parent: QWidget, desk: Desk, night: Night, kind: str) -> None:
    message = messages.message_about(desk.club, night, kind)
    QApplication.clipboard().setText(message.text)
    offers = [
        ("Open it as an email", partial(open_email, desk, message)),
        ("Change the wording", partial(wording_form, parent.window(), desk, kind)),
    ]
    waiting = f" It is for {listed((p.name for p in message.to), most=6)}." * (
        kind == "nudge" and bool(message.to)
    )
    is_nowhere = kind != "cancelled" and not (night.host or night.co_host or night.place)
    nowhere = " That night has no host or place yet." * is_nowhere
    desk.say(f"Copied: “{message.text}”{waiting}{nowhere}", "warn" if nowhere else "good", offers)


def open_email(desk: Desk, message: Message) -> None:
    fits = len(message.link()) <= _LONGEST_LINK
    if not QDesktopServices.openUrl(QUrl.fromEncoded(message.link(fits).encode())):
        addresses = partial(QApplication.clipboard().setText, ", ".join(message.emails))
        desk.say(
            "This computer has no email program set up.",
            "warn",
            [("Copy their addresses", addresses)],
        )
        return
    if not fits:
        QApplication.clipboard().setText(", ".join(message.emails))
    where = "in Bcc" if fits else "on the clipboard: paste them into Bcc"
    lacking = f" There is no email for {listed(message.unreached, most=6)}." * bool(
        message.unreached
    )
    number = count(len(message.emails), "address", "addresses")
    desk.say(f"The draft is open, with {number} {where}.{lacking}", "warn" if lacking else "good")


def message_items(parent: QWidget, desk: Desk, night: Night) -> list[MenuItem]:
    def email(kind: str) -> None:
        open_email(desk, messages.message_about(desk.club, night, kind))

    return [
        *(
            (f"Copy {one.label}", partial(copy_message, parent, desk, night, key))
            for key, one in MESSAGES.items()
        ),
        None,
        *((f"Email {one.label}", partial(email, key)) for key, one in MESSAGES.items()),
        None,
        ("Change the wording…", partial(wording_form, parent, desk, "reminder")),
    ]


def wording_form(parent: QWidget, desk: Desk, kind: str) -> None:
    blanks = " ".join(f"[{name}]" for name in BLANKS)
    intro = (
        f"These are filled in: {blanks}. [when] is like “Thursday at 7”, and [where] like "
        "“at Gail's, 12 Elm St”."
    )
    form = Form(parent, "The wording, for every night", intro, 680)
    fields = {
        key: lines_field("Wording", messages.wording_of(desk.club, key), height=130)
        for key in MESSAGES
    }

    for field in fields.values():
        field.textChanged.connect(lambda: form.problem.say(""))

    def show(chosen: str) -> None:
        for key, field in fields.items():
            field.setVisible(key == chosen)

    def standard() -> None:
        fields[which.value()].setPlainText(MESSAGES[which.value()].wording)

    which = Choice(
        "Message", ((key, one.label.capitalize()) for key, one in MESSAGES.items()), kind, show
    )
    form.add_named(which)
    form.add("", column(*fields.values()))
    form.buttons.insertWidget(0, Button("Standard wording", standard))
    show(kind)
    form.run(
        "Done",
        lambda: desk.attempt(
            messages.set_wordings, {k: f.toPlainText() for k, f in fields.items()}
        ),
        fields[kind],
    )

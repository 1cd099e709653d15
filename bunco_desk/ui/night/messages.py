"""A message about a night can be copied or opened as an email, and its wording changed."""

from functools import partial
from textwrap import shorten

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.season.messages import BLANKS, Message
from bunco_desk.services.season import messages
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, MenuItem
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, lines_field
from bunco_desk.ui.kit.layout import column

_LONGEST_LINK = 2000  # Windows cuts a longer one
_LONGEST_SHOWN = 80  # characters, which the footer has room for


def copy_message(parent: QWidget, desk: Desk, night: Night, kind: str) -> None:
    message = messages.message_about(desk.club, night, kind)
    QApplication.clipboard().setText(message.text)
    offers = [
        ("Open it as an email", partial(open_email, desk, message)),
        ("Change the wording", partial(wording_form, parent.window(), desk, kind)),
    ]
    text = f"Copied: “{shorten(message.text, _LONGEST_SHOWN, placeholder='…')}”"
    if kind == "nudge" and message.to:
        text += f" It is for {listed((person.name for person in message.to), most=6)}."
    if kind == "subs" and message.to:
        order = listed((person.name for person in message.to), most=3)
        text = f"Copied, for {local.short_date(night.date)}. Ask in this order: {order}."
    is_nowhere = kind != "cancelled" and not (night.host or night.co_host or night.place)
    if is_nowhere:
        text += f" That night has no {'' if desk.details.drop_in else 'host or '}place yet."
    desk.say(text, "warn" if is_nowhere else "good", offers)


def open_email(desk: Desk, message: Message) -> None:
    """Open a draft in the email program, and offer to copy its addresses.

    Addresses too many for a link go on the clipboard at once. A link parts them with commas, which
    classic Outlook is reported not to split at, so copied ones are parted with semicolons.
    """
    copy = partial(QApplication.clipboard().setText, "; ".join(message.emails))
    addresses = count(len(message.emails), "address", "addresses")

    def copy_and_say_so() -> None:
        copy()
        desk.say(f"Copied {addresses}, to paste into Bcc.")

    offers = [("Copy their addresses", copy_and_say_so)] if message.emails else []
    fits = len(message.link()) <= _LONGEST_LINK
    if not QDesktopServices.openUrl(QUrl.fromEncoded(message.link(fits).encode())):
        desk.say("This computer has no email program set up.", "warn", offers)
        return
    text = f"The draft is open, with {addresses} in Bcc."
    if message.emails and not fits:
        copy()
        text = f"The draft is open, with {addresses} on the clipboard: paste them into Bcc."
    if message.unreached:
        text += f" There is no email for {listed(message.unreached, most=6)}."
    desk.say(text, "warn" if message.unreached else "good", offers)


def message_items(parent: QWidget, desk: Desk, night: Night) -> list[MenuItem]:
    """Offer the messages that are true of the night: a cancellation only once it is cancelled."""
    sent = messages.kinds_of_message(desk.club)
    kinds = {key: kind for key, kind in sent.items() if (key == "cancelled") == night.cancelled}

    def email(kind: str) -> None:
        open_email(desk, messages.message_about(desk.club, night, kind))

    return [
        *(
            (f"Copy {message.label}", partial(copy_message, parent, desk, night, key))
            for key, message in kinds.items()
        ),
        None,
        *((f"Email {message.label}", partial(email, key)) for key, message in kinds.items()),
        None,
        ("Change the wording…", partial(wording_form, parent, desk, next(iter(kinds)))),
    ]


def wording_form(parent: QWidget, desk: Desk, kind: str) -> None:
    kinds = messages.kinds_of_message(desk.club)
    blanks = " ".join(f"[{name}]" for name in BLANKS if name != "subs" or "subs" in kinds)
    intro = (
        f"These are filled in: {blanks}. [when] is like “Thursday at 7”, and [where] like "
        "“at Gail's, 12 Elm St”."
    )
    form = Form(parent, "The wording, for every night", intro, 680)
    fields = {
        key: lines_field("Wording", messages.wording_of(desk.club, key), height=130)
        for key in kinds
    }

    for field in fields.values():
        field.textChanged.connect(lambda: form.problem.say(""))

    def show(chosen: str) -> None:
        for key, field in fields.items():
            field.setVisible(key == chosen)

    def restore_standard() -> None:
        fields[kind_choice.value()].setPlainText(kinds[kind_choice.value()].wording)

    def save() -> None:
        wordings = {key: field.toPlainText() for key, field in fields.items()}
        desk.attempt(messages.set_wordings, wordings)

    kind_choice = Choice(
        "Message",
        ((key, message.label.capitalize()) for key, message in kinds.items()),
        kind,
        show,
    )
    form.add_named(kind_choice)
    form.add("", column(*fields.values()))
    form.buttons.insertWidget(0, Button("Standard wording", restore_standard))
    show(kind)
    form.run("Done", save, fields[kind])

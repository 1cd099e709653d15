"""This module offers a backup when the club file is damaged, or is not where it was."""

from pathlib import Path

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.services.club import safekeeping
from bunco_desk.ui.club.safekeeping import describe_backup
from bunco_desk.ui.club_opener import ClubOpener
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, label
from bunco_desk.ui.kit.dialog import Form, ask


def offer_backup(window: ClubOpener, path: Path, trouble: str) -> None:
    """Offer to restore the latest good backup, if there is one, or to find a missing file."""
    if (backup := safekeeping.latest_good_backup(path)) is None:
        return

    def restore() -> None:
        kept = safekeeping.restore(path, backup.path)
        if window.open_club(path):
            where_kept = f" The old file is kept as {kept}" if kept else ""
            window.announce(f"The backup is restored.{where_kept}")

    holds = describe_backup(backup.path)
    latest = f"The latest good backup is from {local.moment(backup.at)}. It has {holds}."
    window.show()
    if path.exists():
        ask(window, "Go back to a backup?", f"{trouble}\n\n{latest}", "Restore it", restore)
        return
    # Most likely it was only moved, and restoring would leave the secretary with two clubs.
    form = Form(window, f"Where is {path.name}?", width=700)
    advice = (
        f"It is no longer in {path.parent}. If it is on a USB stick, plug that in. "
        "If it has been moved or renamed, find it."
    )
    form.add("", label(f"{advice}\n\nIf it is gone for good, restore it. {latest}", wrap=True))

    def restore_instead() -> None:
        try:
            restore()
        except Refusal as refusal:
            window.report(refusal)
        form.reject()

    def find_file() -> None:
        if path.exists():
            window.open_club(path)
        else:
            window.browse()

    form.buttons.insertWidget(2, Button("Restore the backup", restore_instead))
    form.accepted.connect(find_file)
    form.run("Find it…", lambda: None)

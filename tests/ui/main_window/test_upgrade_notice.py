"""The window says once that it has upgraded a club."""

import shutil
from pathlib import Path

from bunco_desk.storage.backups import BEFORE_UPGRADE, list_backups


def test_an_upgrade_and_its_backup_are_mentioned_only_when_they_happen(she, tmp_path):
    old = Path(shutil.copy(Path(__file__).parents[2] / "fixtures" / "format-0002.bunco", tmp_path))
    she.start().window.open_club(old)
    she.settle()
    assert "Your club was upgraded for this version. A backup from before" in she.reads()
    assert BEFORE_UPGRADE in [backup.reason for backup in list_backups(old)]
    she.close()
    she.start()
    assert she.club.path == old and "upgraded" not in she.reads()

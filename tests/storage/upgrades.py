"""Made-up later migrations, for testing the machinery."""

import shutil

from bunco_desk.bundled import bundled
from bunco_desk.storage.formats import REVISION

_SCRIPT = f'''
from alembic import op

revision, down_revision = "9000", "{REVISION}"


def upgrade():
    for parent in ("nights", "people", "night_tables"):
        with op.batch_alter_table(parent, recreate="always"):
            pass
'''


def with_rebuild(folder, then=""):
    """The real migrations, and one more that rebuilds three parent tables and `then` does this."""
    shutil.copytree(bundled("migrations"), folder)
    (folder / "versions" / "9000_rebuild.py").write_text(f"{_SCRIPT}    {then}\n")
    return folder

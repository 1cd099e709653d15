"""These marks tell a club file from any other, without alembic or SQLAlchemy."""

APPLICATION_ID = 0x42554E43  # "BUNC"
REVISIONS = ("0001", "0002", "0003")  # every migration, oldest first
REVISION = REVISIONS[-1]

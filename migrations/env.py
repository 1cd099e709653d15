"""Runs migrations on the connection, and inside the transaction, that the app hands over."""

from alembic import context

from bunco_desk.storage.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
)
context.run_migrations()

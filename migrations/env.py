"""Runs the migrations in the transaction that ghsync passes in."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"], version_table_schema="google_health"
)
with context.begin_transaction():
    context.run_migrations()

"""Add the views for people, in the schema `health`."""

from pathlib import Path

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    connection = op.get_bind().execution_options(no_parameters=True)
    for part in ("parts", "views", "comments"):
        script = Path(__file__).parent.parent / "sql" / f"0002_{part}.sql"
        connection.exec_driver_sql(script.read_text(encoding="utf-8"))

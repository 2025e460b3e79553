"""Create the accounts, the audit, the work queues and a table for each stream."""

from pathlib import Path

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    connection = op.get_bind().execution_options(no_parameters=True)
    for part in ("accounts", "audit", "streams", "routes"):
        script = Path(__file__).parent.parent / "sql" / f"0001_{part}.sql"
        connection.exec_driver_sql(script.read_text(encoding="utf-8"))

"""Remember which alerts were sent, so that no restart or second worker repeats one."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute(
        """CREATE TABLE ghsync_private.alerts (
               connection_id integer REFERENCES google_health.connections ON DELETE CASCADE,
               check_name    text,
               PRIMARY KEY (connection_id, check_name))"""
    )
    op.execute("COMMENT ON TABLE ghsync_private.alerts IS 'Checks that were reported as failing.'")

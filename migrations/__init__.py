"""Alembic migrations, installed as `ghsync_migrations`."""

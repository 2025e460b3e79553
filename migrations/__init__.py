"""Alembic migrations, installed as `ghsync_migrations`. A released one is never edited."""

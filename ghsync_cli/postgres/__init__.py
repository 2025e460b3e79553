"""The private PostgreSQL cluster that ghsync runs when it is given no database."""

from ghsync_cli.postgres.address import connection_url, socket_folder
from ghsync_cli.postgres.sharing import cluster_folder, database, private_cluster

__all__ = ["cluster_folder", "connection_url", "database", "private_cluster", "socket_folder"]

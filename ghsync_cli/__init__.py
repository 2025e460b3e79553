"""The ghsync command line and the local stack."""

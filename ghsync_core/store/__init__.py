"""All SQL. Each function takes a connection; its caller decides what commits together."""

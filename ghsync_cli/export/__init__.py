"""Streams and views as CSV or Parquet files."""

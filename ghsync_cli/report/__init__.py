"""One HTML page about an account. Its charts are SVG drawn here, so it needs no script."""

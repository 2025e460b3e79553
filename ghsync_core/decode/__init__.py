"""Pure decoding: a response body in, validated and identified rows out."""

"""Talking to Google: requests, tokens, the limiter and retries."""

"""The lanes. Each hands the cycle jobs that plan, fetch, decode and store one window."""

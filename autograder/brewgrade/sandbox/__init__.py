"""Runs untrusted code in child processes. It is told what to load, and imports no course."""

"""Tests the course's tests, and what is built from them. Each check yields its problems."""

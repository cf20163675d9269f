"""Derives what students get, and the solved notebooks, from the lessons and the reference."""

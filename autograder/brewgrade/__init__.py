"""Builds, checks and grades a course of notebooks."""

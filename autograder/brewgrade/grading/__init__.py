"""Turns a student's work into a result: tests here, the student's code in the sandbox."""

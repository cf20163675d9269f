"""The grader as a Gradescope autograder: one submission in, `results.json` out."""

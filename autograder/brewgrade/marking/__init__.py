"""The pages on which people mark written answers and change scores, and their server."""

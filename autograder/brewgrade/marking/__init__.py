"""The local page on which written answers are marked."""

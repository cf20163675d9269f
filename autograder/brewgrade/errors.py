"""The error that users are meant to read."""


class UserError(Exception):
    """A problem that the user can fix. The command prints it, without a traceback, and fails."""

"""The coffee shop's data, the plots of the lessons, and the comparisons that the checks use."""

from brewgrade.checks import once_written  # Notebooks that were handed out import it from here.

__all__ = ["once_written"]

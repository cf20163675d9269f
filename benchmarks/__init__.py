"""Timings of whole commands, each beside its peer in the same run."""

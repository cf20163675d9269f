from brewgrade.people import read_roster

__all__ = ["read_roster"]

"""Leads on copying: how many planted copies are found, and at what cost."""

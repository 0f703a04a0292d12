"""Grind: two teams of steamjacks, one Grinder and two goal pits."""

"""The games as plain Python: no Django, no I/O, no clock and no dice of their own."""

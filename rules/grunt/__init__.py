"""Grunt, second edition."""

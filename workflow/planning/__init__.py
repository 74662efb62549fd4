"""Turns the config into a plan."""

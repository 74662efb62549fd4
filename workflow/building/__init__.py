"""Turns sources into programs."""

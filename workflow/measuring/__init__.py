"""Verifies, times and profiles variants, and stores the results."""

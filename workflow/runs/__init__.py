"""Whole runs: collecting, importing, rendering, trying and tuning."""

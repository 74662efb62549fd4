"""Tests the publications' claims against a run, and words the outcomes."""

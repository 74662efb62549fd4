"""Measuring on another machine: what must travel there, and the ssh connection."""

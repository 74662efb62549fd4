"""This machine, its GPU and its tools."""

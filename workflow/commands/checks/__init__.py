"""The checks of `ladder doctor`."""

"""The functions that `import kernel_ladder` offers, for notebooks and scripts."""

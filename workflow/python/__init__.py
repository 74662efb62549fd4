"""Python variants and problems: reading their files, and the runner that imports them."""

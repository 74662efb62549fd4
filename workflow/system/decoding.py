"""Decodes a text file, whichever editor, shell or spreadsheet saved it."""

# Without this list, Windows-1252 is often taken for Chinese. Latin-1 reads any bytes at all.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def decoded(raw: bytes) -> str:
    from charset_normalizer import from_bytes

    # Code and tables look like noise to it, so no text is too noisy.
    matches = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    return str(matches.best())

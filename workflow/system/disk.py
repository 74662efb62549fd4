"""Tells a full disk from a fault of the variant, so that it is never stored as one."""

import os
import re
import shutil
import tempfile
from pathlib import Path

from .errors import MAKE_ROOM, NO_ROOM, UserError

# A tool deletes its partial files when it fails, so the disk is seldom full to the last byte.
_LITTLE_BYTES = 32 << 20
COMPLAINT = re.compile("|".join([*map(os.strerror, NO_ROOM), "File size limit exceeded"]))


def stop_if_full(folder: Path, tool_log: str = "") -> None:
    """Call this when something has failed, before the failure is stored."""
    for place in (folder.resolve(), Path(tempfile.gettempdir())):
        if (free := shutil.disk_usage(place).free) < _LITTLE_BYTES:
            raise UserError(f"{place}: only {free >> 20} MiB are free. {MAKE_ROOM}")
    if complaint := COMPLAINT.search(tool_log):
        raise UserError(f"A tool could not write its files: {complaint[0]}. {MAKE_ROOM}")

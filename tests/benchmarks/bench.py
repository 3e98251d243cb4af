"""`./run bench [GROUP …]`: each job in Linsep, then in its peer, and how many times faster Linsep is."""

import importlib
import os
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

GROUPS = ["training", "frames", "processes", "opening", "stalls"]  # and "soak", which takes ten minutes

if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    home = TemporaryDirectory()
    os.environ["LINSEP_HOME"] = home.name
    sys.path.append(str(Path(__file__).parents[1]))
    warnings.filterwarnings("ignore", module="sklearn")  # its runs are cut short on purpose
    for group in sys.argv[1:] or GROUPS:
        importlib.import_module(group).run()

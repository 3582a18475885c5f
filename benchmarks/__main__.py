"""python -m benchmarks [NAME...]"""

import sys
from importlib import import_module

USUAL = ("quantum", "gradients", "networks", "features", "sizes")
# These take many minutes, and run only by name: detector, detector_elsewhere, behaviour, features_10x, skyline and
# elliptic_published.

for name in sys.argv[1:] or USUAL:
    import_module(f"benchmarks.{name}").main()

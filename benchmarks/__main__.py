"""python -m benchmarks [NAME...]"""

import sys
from importlib import import_module

USUAL = ("quantum", "gradients", "networks", "features", "annealing_and_noise", "sizes")
# These take many minutes, and run only by name: commands, detector, detector_elsewhere, behaviour, features_10x,
# features_cluster, ten_times, skyline and elliptic_published. So does gpu, which needs one.

# Dask's workers import this module again.
if __name__ == "__main__":
    for name in sys.argv[1:] or USUAL:
        import_module(f"benchmarks.{name}").main()

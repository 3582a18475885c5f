"""Python's garbage collector, in the processes that are ours: the command, the stages and their workers."""

import atexit
import gc

# Python's own threshold is 700, or 2,000 from version 3.13.
NEW_OBJECTS_BETWEEN_COLLECTIONS = 10_000


def collect_less_often() -> None:
    """Imports make many objects that stay. Going through them again and again, and at exit, is a third of start-up."""
    gc.set_threshold(NEW_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)

"""Running circuits on something other than the simulator."""

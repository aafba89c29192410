"""The measurements behind `scripts/bench`. docs/measurements.md gives the method."""

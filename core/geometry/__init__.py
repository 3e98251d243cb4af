"""The shapes of regions and boundaries in the plane."""

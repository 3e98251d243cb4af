"""Marking, practice, new exercises, lessons and presets."""

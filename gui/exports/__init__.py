"""Figures, animations and the commands that write them."""

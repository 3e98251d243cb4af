"""Explanations as structure, built once and rendered by the window and by the command."""

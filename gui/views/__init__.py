"""What is drawn: the canvas and the secondary views."""

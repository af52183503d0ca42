"""Three-dimensional axes, and what is drawn in them in more than one view."""

"""Flat axes, and what is drawn on them in more than one view."""

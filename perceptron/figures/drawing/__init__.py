"""The pen that every figure is drawn with, its outputs, and the marks that views share."""

"""Labelled points: the built-in sets, and the features, scaling and split that a neuron sees."""

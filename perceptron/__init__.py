"""See what a perceptron is."""

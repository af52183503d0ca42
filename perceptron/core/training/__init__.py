"""What runs a learning rule quickly, and rewinds it."""

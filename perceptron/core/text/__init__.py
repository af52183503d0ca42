"""Numbers and phrases as people read and write them."""

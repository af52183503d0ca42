"""What the cells mean: the header, the label, the features and the classes."""

"""Many runs of the scene: which runs (`plan`), and making them a slice at a time (`study`)."""

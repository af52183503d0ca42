"""What the user is doing: the scene, the actions on it, and what the page should say."""

"""Charts, the player and the files that users take away."""

"""Planning commitment: the episode loop and its strategies."""

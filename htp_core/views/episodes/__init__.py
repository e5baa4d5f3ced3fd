"""From an episode's events to the player's steps, map and clocks."""

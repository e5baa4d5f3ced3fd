"""Lessons: explanations that drive the player, with questions whose answers are computed from the runs."""

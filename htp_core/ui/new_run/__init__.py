"""The forms that describe a new run."""

"""A run is a log of answered questions: its events, its file, and its replay."""

"""Doing homework, on Be the model."""

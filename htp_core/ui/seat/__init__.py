"""The model's seat, where a person answers a run's questions."""

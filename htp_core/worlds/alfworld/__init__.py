"""The ALFWorld benchmark: household tasks in one room, on its own engine."""

"""Other people's game engines, each run in a child process."""

"""The errors whose message is meant for the user."""


class InputError(ValueError):
    """Bad input. The message names the file, the place and the cause."""


class RunStopped(Exception):
    """A run cannot go on for now. All that it recorded is kept, and it can be resumed."""

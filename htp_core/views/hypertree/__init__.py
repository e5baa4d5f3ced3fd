"""A planning run as a picture that grows."""

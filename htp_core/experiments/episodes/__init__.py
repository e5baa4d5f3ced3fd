"""The statistics of planning commitment: what each strategy pays over a set of problems."""

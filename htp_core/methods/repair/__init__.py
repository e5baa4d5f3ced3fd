"""Repair, which goes beyond the paper: reopen the node that is to blame, tell it why, and keep the rest.

`planning.py` has the loop. A dead end, a review, the checker or the user says where and why.
"""

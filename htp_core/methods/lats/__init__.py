from htp_core.methods.method import Method


class Lats(Method):
    label = "LATS"
    board = "hypertree"
    diagram = "search-tree"

from htp_core.methods.method import Method


class Rap(Method):
    label = "RAP"
    board = "hypertree"
    diagram = "search-tree"

from htp_core.methods.method import Method


class Mtp(Method):
    label = "MTP"
    board = "hypertree"
    diagram = "task-graph"

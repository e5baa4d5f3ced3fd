from htp_core.methods.method import Method


class React(Method):
    label = "ReAct"
    board = "hypertree"
    diagram = "notebook"

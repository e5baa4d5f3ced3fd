from htp_core.methods.method import Method


class EvoAgent(Method):
    label = "EvoAgent"
    board = "hypertree"
    diagram = "versions"

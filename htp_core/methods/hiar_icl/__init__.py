from htp_core.methods.method import Method


class HiarIcl(Method):
    label = "HiAR-ICL"
    board = "hypertree"
    diagram = "cards"

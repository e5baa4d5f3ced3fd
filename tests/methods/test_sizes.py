import pytest

from htp_core.methods.htp import parse_library
from htp_core.methods.htp.sizes import outline_sizes

COURSES = "[Plan] -> [Drink][Food]\n[Food] -> {{[Course: {{Name}}]}}\n[Course: {{Name}}] -> [buy {{Name}}][cook]\n"


@pytest.mark.parametrize(
    ("rules", "sizes"),
    [
        ("[Plan] -> [a][b]\n[a] -> [c][d]\n[b] -> [e][f]", ((0, 2), (0, 2))),
        ("[Plan] -> [a][b]\n[a] -> [c][d]\n[a] -> [make {{Dish}}]", ((1, 2), (1, 2))),
        (COURSES, ((1, 2), (1, 9))),
        (COURSES + "[Course: {{Name}}] -> [order it]", ((2, 2), (9, 9))),
        ("[Plan] -> [a][b]\n[a] -> [b]\n[b] -> [a]", None),
        ("[Plan] -> {{one node for each guest}}", None),
    ],
)
def test_a_library_bounds_its_choices_and_sub_tasks(rules, sizes):
    assert outline_sizes(parse_library(rules)) == sizes

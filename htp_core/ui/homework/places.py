"""Homework's part of the address: `homework=NAME` for an assignment, and `task=N` for the seat at one of its tasks."""

import streamlit as st

PAGE = "Be the model"
PARAMETER = "homework"
LIST = "all"


def move_to(name: str, task: int | None = None) -> None:
    st.query_params.from_dict({PARAMETER: name} | ({"task": str(task)} if task else {}))

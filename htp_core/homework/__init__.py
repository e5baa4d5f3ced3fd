"""Assignments, students' work on them, and grading. docs/homework.md describes them."""

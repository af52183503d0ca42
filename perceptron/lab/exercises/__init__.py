"""Homework: what a teacher sets, what a student answers, and how the one is judged by the other."""

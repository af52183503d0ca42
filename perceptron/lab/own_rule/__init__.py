"""The rule that a student writes.

Only `recorder`, `student_code` and `plain_errors` run in the sandbox, and only they run the code.
The rest is the lab's side, which trusts nothing that comes from there.
"""

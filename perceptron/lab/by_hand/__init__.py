"""Doing the rule’s work by hand: its questions, the usual slips, and fresh problems."""

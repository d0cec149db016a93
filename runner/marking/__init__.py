"""Marking responses. It sees only forms and answers, and so knows no topic."""

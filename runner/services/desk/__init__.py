"""The grading desk, without its web pages: what each screen shows, and what a grader's decisions do to the record.

card       one blank of one copy, with its crop, its reading and its key
wall       the cards of one blank that are dealt to a grader at once
deal       answers that are kept for one grader for a few minutes, so that nobody else is shown them
decision   what a grader sends; it becomes one action in the log, and is undone as one
clash      a decision about something that somebody else has decided since the screen was shown

All of it may run in a server's threads, each with its own `ExamRecord`.
"""

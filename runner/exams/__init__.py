"""An exam's record: the papers as they were issued, a log that only grows, and the marks that follow from the two.

copy       one printed or online sheet, with a number, a variant and perhaps a student
paper      a variant, frozen: its filled-in spec, its forms, its keys and its working
edition    the papers as issued (0), or as an amended spec has them (1, 2, ...)
entry      a line of the log: a reading, a page, a grader's points, an amendment
action     the entries that were written together, and are undone together
script     a copy with all that was handed in for it
"""

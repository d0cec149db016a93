"""An exam from the printer to the gradebook: `issuing`, `collecting`, `status`, `amending` and `releasing`.

Each opens the record in an exam's folder, and returns plain values that a terminal or a web page can show.
"""

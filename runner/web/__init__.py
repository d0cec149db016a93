"""The web server of the grading desk. It turns requests into calls of the services, and results into pages."""

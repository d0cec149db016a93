"""Plain functions that return their traces. They know no model and no renderer."""

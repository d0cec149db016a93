"""The practice page, which marks in the browser as `workings mark` does."""

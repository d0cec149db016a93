"""Blanks with their rules, where they outgrow an ask's file."""

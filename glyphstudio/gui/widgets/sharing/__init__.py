"""The pieces of the Message panel: its light table, its readings, and the lesson."""

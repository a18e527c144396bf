"""Question banks for Moodle and Canvas."""

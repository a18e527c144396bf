"""What a command reports in a sentence, where a traceback would not help."""


class CourseError(Exception):
    """Something that the lecturer can put right."""


class Malformed(CourseError):
    """A problem family breaks one of the rules for problems."""

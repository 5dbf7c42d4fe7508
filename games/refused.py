class Refused(Exception):
    """The site will not do what was asked. The text says why, in the user's language."""

"""What `settings.py` is made from: the environment, the log's format and the languages."""

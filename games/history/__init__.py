"""What finished games leave behind: records, replays, ratings and plant prices."""

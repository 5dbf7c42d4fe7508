"""The sample players and games of `./run demo`."""

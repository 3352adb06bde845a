"""The exported folder: an archive of the logs' text, and the tables made from it."""

"""What the formats that take up a whole file share."""

"""Take chat out of a record. Nothing here describes chat: what is not known to be play goes."""

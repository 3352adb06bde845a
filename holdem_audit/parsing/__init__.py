"""What the line-based formats share: cut a log into hands, and ask Lark once per shape of line."""

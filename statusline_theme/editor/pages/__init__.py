"""What the editor shows under the line: a file for each page, with its lists and its keys."""

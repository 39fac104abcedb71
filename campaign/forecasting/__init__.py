"""What could happen: odds and what-ifs, with nothing recorded."""

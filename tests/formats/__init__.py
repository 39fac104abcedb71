"""Each format's stored shapes, a sample campaign, and what that campaign must always read as."""

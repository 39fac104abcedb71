"""What each reader may know. Everything that players are shown is made here first."""

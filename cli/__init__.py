"""The command line and the prompt: parse, call, print."""

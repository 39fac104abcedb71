"""The commands, by job. `cli.catalogue` lists them."""

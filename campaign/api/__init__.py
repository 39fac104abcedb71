"""The Python API, which the command line and the web table use too."""

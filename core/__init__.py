"""The mathematics, the files and the command line. Nothing here imports Qt."""

VERSION = "0.10.0"

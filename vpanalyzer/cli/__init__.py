"""The `vpa` command: each module parses arguments, calls the API and prints."""

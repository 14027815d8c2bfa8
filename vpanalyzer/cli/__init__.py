"""The `vpa` command: each subcommand parses arguments, calls the API and prints."""

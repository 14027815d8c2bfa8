"""Games by name: ids, nicknames, shorthands and dash strings."""

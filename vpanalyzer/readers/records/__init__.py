"""Files and arrays with a record on each row: hands, lists of machines and logs."""

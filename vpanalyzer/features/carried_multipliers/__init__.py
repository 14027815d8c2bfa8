"""What both kinds of Ultimate X share: lines that each carry multipliers to later deals."""

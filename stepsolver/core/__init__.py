"""The vocabulary that rules, techniques, the referee and reports share."""

"""The rules, as pure functions: `decide` turns a command into events, and `evolve` folds an event into the state."""

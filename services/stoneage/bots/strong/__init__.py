"""The `strong` bot: a value function fitted by self-play, and a search to the end of the round."""

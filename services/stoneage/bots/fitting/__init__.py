"""Fits the weights of `strong` by self-play. It needs numpy, and the server never imports it."""

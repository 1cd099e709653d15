"""These services run one night, from the door to the envelopes."""

"""The language of logic and its prover, with which the topic of that name solves and marking judges a sentence."""

from itertools import product

from runner.reading.misspellings import edit_between

WORDS = ["".join(letters) for size in range(5) for letters in product("abc", repeat=size)]


def test_an_edit_is_found_just_where_trying_every_edit_finds_one():
    for word in WORDS:
        cuts = [(word[:i], word[i:]) for i in range(len(word) + 1)]
        edits = {head + letter + tail: "added" for head, tail in cuts for letter in "abc"}
        edits |= {head + tail[1:]: "added" for head, tail in cuts if tail}
        edits |= {head + letter + tail[1:]: "changed" for head, tail in cuts if tail for letter in "abc"}
        edits |= {head + tail[1] + tail[0] + tail[2:]: "swapped" for head, tail in cuts if len(tail) > 1}
        for other in set(WORDS) - {word}:
            assert edit_between(word, other)[0] == edits.get(other), (word, other)

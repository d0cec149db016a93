"""PP-OCRv6's small recogniser, from the file in the `rapidocr` wheel, and the decoding of what it gives.

The network cuts a line into frames, and gives each a probability for every character and for a gap. A text is read
from the frames by merging repeats and dropping gaps (CTC; Graves and others, 2006).
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.metadata import distribution
from itertools import groupby
from operator import itemgetter

import cv2
import numpy as np
import onnxruntime

from runner.scanning.images import Pixels

GAP = ""
_MODEL = "rapidocr/models/PP-OCRv6_rec_small.onnx"
_HEIGHT = 48
_WIDEST = 1600
_BEAM = 12
_NEGLIGIBLE = 1e-4


@cache
def _network() -> tuple[onnxruntime.InferenceSession, list[str], dict[str, int]]:
    """With its characters, and the number of each."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for each width of line
    model = str(distribution("rapidocr").locate_file(_MODEL))
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    characters = [GAP, *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    return session, characters, {character: i for i, character in enumerate(characters)}


def frames(line: Pixels, height: int, stretch: float) -> Pixels:
    """For a line of ink from 0 to 1, which is shown to the network `height` pixels tall and `stretch` times as wide."""
    width = min(max(round(line.shape[1] * height / line.shape[0] * stretch), 1), _WIDEST)
    shown = np.zeros((_HEIGHT, max(width + 24, _HEIGHT) // 8 * 8), np.float32)
    top, left = (_HEIGHT - height) // 2, (shown.shape[1] - width) // 2
    how = cv2.INTER_AREA if height < line.shape[0] else cv2.INTER_LINEAR
    shown[top : top + height, left : left + width] = cv2.resize(line, (width, height), interpolation=how)
    return np.asarray(_network()[0].run(None, {"x": np.repeat((1 - 2 * shown)[None, None], 3, axis=1)})[0][0])


def likeliest(seen: Pixels) -> tuple[str, float]:
    """The text with no alphabet given, and the probability of its least sure character."""
    characters = _network()[1]
    runs = groupby(zip(seen.argmax(axis=1), seen.max(axis=1), strict=True), key=lambda frame: frame[0])
    read = [(characters[number], max(chance for _, chance in run)) for number, run in runs]
    sureness = min((chance for character, chance in read if character.strip()), default=0)
    return "".join(character for character, _ in read).strip(), float(sureness)


def texts(seen: Pixels, alphabet: Mapping[str, str]) -> dict[str, float]:
    """The likely texts with their probabilities, by a beam search over prefixes.

    `alphabet` has for each character those that may stand for it, as `{"0": "0Oo", GAP: " "}`. What the network gives
    to any other character is lost, not shared out, so a `D` where only `A` and `B` are possible makes no text likely.
    """
    numbers = _network()[2]
    pooled = {
        character: seen[:, [numbers[each] for each in {character, *alike} if each in numbers]].sum(axis=1).tolist()
        for character, alike in alphabet.items()
    }
    beam = {("", GAP): 1.0}
    """By the text so far, and what the last frame was."""
    for frame in range(len(seen)):
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for character, chances in pooled.items():
            if chances[frame] > _NEGLIGIBLE:
                for (text, last), chance in beam.items():
                    grown[text if character == last else text + character, character] += chance * chances[frame]
        beam = dict(sorted(grown.items(), key=itemgetter(1), reverse=True)[: 3 * _BEAM])
    totals: dict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        totals[text] += chance
    return totals

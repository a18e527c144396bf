"""Makes pcalib/data/definitions.npz, the sentence embeddings of chapter 24.

The book never runs this. It needs the folder of WordNet 3.0's data files, which
Debian's wordnet-base provides, and it downloads a model of 90 MB:

    pip install numpy onnxruntime "tokenizers<1" huggingface_hub
    python toolbox/embed_definitions.py /usr/share/wordnet
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from huggingface_hub import hf_hub_download
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"  # sentence-transformers/all-MiniLM-L6-v2, as ONNX
OUTPUT = Path(__file__).parents[1] / "pcalib/data/definitions.npz"
# WordNet numbers the files into which its lexicographers sorted the nouns.
TOPICS = {
    "05": "animal",
    "06": "artefact",
    "08": "body",
    "12": "feeling",
    "13": "food",
    "20": "plant",
    "27": "substance",
    "28": "time",
}
EACH = 300
BANNER = "Subscribe to our newsletter. This website uses cookies. "
WITH_BANNER = 1000


class Entry(NamedTuple):
    word: str
    topic: str
    text: str
    rarity: tuple[int, bool, int]  # a low one marks a familiar word in a usual sense


def records(file: Path) -> Iterator[str]:
    """The lines of a WordNet file, without the licence, which is indented."""
    lines = file.read_text(encoding="ascii").splitlines()
    return (line for line in lines if not line.startswith(" "))


def entries(wordnet: Path) -> Iterator[Entry]:
    """The nouns of one plain word, with a definition of 4 to 25 words."""
    index = {line.split()[0]: line.split() for line in records(wordnet / "index.noun")}
    for line in records(wordnet / "data.noun"):
        head, gloss = line.split(" | ", 1)
        offset, topic, _, _, word, *pointers = head.split()
        text = gloss.split(";")[0].strip()
        # The pointer ";u" marks a usage, such as slang or a slur.
        is_plain = word.isalpha() and word.islower() and ";u" not in pointers
        if topic in TOPICS and is_plain and 4 <= len(text.split()) <= 25:
            sense_count = int(index[word][2])
            senses_seen, *senses = index[word][-sense_count - 1 :]
            rarity = senses.index(offset), senses_seen == "0", len(word)
            yield Entry(word, TOPICS[topic], text, rarity)


def choose(candidates: Iterator[Entry]) -> list[Entry]:
    """The most familiar of each topic, shuffled, with no definition twice."""
    by_text = {entry.text: entry for entry in candidates}
    ranked = sorted(by_text.values(), key=lambda entry: entry.rarity)
    chosen = []
    for topic in TOPICS.values():
        chosen += [entry for entry in ranked if entry.topic == topic][:EACH]
    return [chosen[at] for at in np.random.default_rng(24).permutation(len(chosen))]


def embed(texts: list[str]) -> np.ndarray:
    """The mean of the model's vectors for a text's tokens, as its authors prescribe."""
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    options = SessionOptions()
    options.intra_op_num_threads = 1  # the texts are too short to share out
    model = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    vectors = []
    for text in texts:
        padded = tokenizer.encode(text)
        tokens = np.array([padded.ids[: sum(padded.attention_mask)]], dtype=np.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        vectors.append(model.run(["last_hidden_state"], inputs)[0][0].mean(axis=0))
    return np.array(vectors)


def as_bytes(vectors: np.ndarray) -> np.ndarray:
    """Only a row's direction matters, so each is scaled to fill the range of a byte."""
    largest = abs(vectors).max(axis=1, keepdims=True)
    rounded = np.round(127 * vectors / largest)
    lengths = np.linalg.norm(rounded, axis=1) * np.linalg.norm(vectors, axis=1)
    cosines = (rounded * vectors).sum(axis=1) / lengths
    print(
        f"Rounding turned no row by over {np.degrees(np.arccos(cosines.min())):.2f}°."
    )
    return rounded.astype(np.int8)


if __name__ == "__main__":
    words, topics, texts, _ = zip(*choose(entries(Path(sys.argv[1]))), strict=True)
    np.savez_compressed(
        OUTPUT,
        words=np.array(words, dtype=bytes),
        topics=np.array(topics, dtype=bytes),
        texts=np.array(texts, dtype=bytes),
        plain=as_bytes(embed(list(texts))),
        with_banner=as_bytes(embed([BANNER + text for text in texts[:WITH_BANNER]])),
    )

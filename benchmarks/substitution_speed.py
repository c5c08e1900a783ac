"""Uses read a second by the tuned encoder, against a plain fp32 loop over the same uses.

    python benchmarks/substitution_speed.py GUM_FILE [--uses 400] [--encoder NAME]

GUM_FILE is `identification/gum_dev.jsonl.gz`. Everything runs on one thread.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from connectary.encoder.model import Encoder
from connectary.judge.gaps import gap_of
from connectary.learning.senses.gum import read_gum


def timed(label, count, work):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{label:<48}{count / wall:7.1f} a second {count / cpu:7.1f} a CPU second", flush=True)
    return result


def whole_passage(use, mask):
    (start, end), text = use.occurrence.spans[0], use.sentence.text
    previous = f"{use.previous.text} " if use.previous else ""
    return previous + text[:start] + mask + text[end:]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path)
    parser.add_argument("--uses", type=int, default=400)
    parser.add_argument("--encoder", default="FacebookAI/roberta-base")
    options = parser.parse_args()
    torch.set_num_threads(1)

    uses = [labelled.use for labelled in read_gum(options.gum)][: options.uses]
    gaps = [gap_of(use) for use in uses]
    tuned, exact = Encoder(options.encoder), Encoder(options.encoder, exact=True)
    tokenizer = AutoTokenizer.from_pretrained(options.encoder)
    model = AutoModel.from_pretrained(options.encoder, add_pooling_layer=False).eval()

    @torch.inference_mode()
    def plain():
        for use in uses:
            model(**tokenizer(whole_passage(use, tokenizer.mask_token), return_tensors="pt"))

    print(f"{options.encoder}, {len(uses)} uses")
    tuned.encode(gaps[:20])
    timed("plain fp32 loop over whole passages", len(uses), plain)
    floats = timed(
        "window, batches, last layer at the gap: fp32", len(uses), lambda: exact.encode(gaps)
    )
    integers = timed(
        "the same in 8 bits, where the processor can", len(uses), lambda: tuned.encode(gaps)
    )
    a, b = ((vectors - floats.mean(0)) / floats.std(0) for vectors in (floats, integers))
    cosines = (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
    print(f"cosine with the fp32 vectors: mean {cosines.mean():.3f}, least {cosines.min():.3f}")


if __name__ == "__main__":
    main()

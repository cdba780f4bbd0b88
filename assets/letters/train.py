"""Trains one of the two networks and writes it in the format that src/scan/picture/network.rs reads.

    python train.py cells|lines FONTS

FONTS holds each package of fonts.txt, unpacked in a folder of its name.
"""

import argparse
import random
import struct
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import samples
import torch
from glyphs import Face, load_faces
from torch import Tensor, nn

Pair = tuple[int, int]
# Output channels, then kernel, stride and padding as (down, across).
Layer = tuple[int, Pair, Pair, Pair]
Batch = tuple[Tensor, list[list[int]]]

CELL_LAYERS: list[Layer] = [
    (32, (5, 5), (2, 2), (2, 2)),
    (64, (3, 3), (2, 2), (1, 1)),
    (64, (3, 3), (1, 1), (1, 1)),
    (96, (3, 3), (2, 2), (1, 1)),
    (192, (4, 4), (1, 1), (0, 0)),
]
LINE_LAYERS: list[Layer] = [
    (32, (5, 5), (2, 2), (2, 2)),
    (64, (3, 3), (2, 2), (1, 1)),
    (64, (3, 3), (1, 1), (1, 1)),
    (96, (3, 3), (2, 1), (1, 1)),
    (160, (3, 3), (1, 1), (0, 1)),
    (160, (1, 5), (1, 1), (0, 2)),
]
# Making a batch costs as much as learning from it, so each is shown about this many times.
SHOWINGS = 2


class Network(nn.Module):  # type: ignore[misc, unused-ignore]
    """Convolutions only. A class's weights are the sum of its own, its bare letter's and its accent's."""

    def __init__(self, layers: list[Layer], classes: str) -> None:
        super().__init__()
        self.classes = classes
        widths = [1] + [layer[0] for layer in layers]
        self.convolutions = [nn.Conv2d(width, *layer, bias=False) for width, layer in zip(widths, layers)]
        self.norms = [nn.BatchNorm2d(width) for width in widths[1:]]
        self.body = nn.Sequential(*(m for pair in zip(self.convolutions, self.norms) for m in (*pair, nn.ReLU(True))))
        parts = [{f"={c}", *unicodedata.normalize("NFD", c)} for c in classes]
        names = sorted(set().union(*parts))
        self.sharing = torch.tensor([[float(name in own) for name in names] for own in parts])
        self.head = nn.Linear(widths[-1], len(names))

    def forward(self, pictures: Tensor) -> Tensor:
        """Scores as (picture, column, class)."""
        ink = pictures.float().unsqueeze(1)
        deviation, mean = torch.std_mean(ink, (2, 3), correction=0, keepdim=True)
        with torch.autocast("cpu", torch.bfloat16):
            features = self.body(((ink - mean) / (deviation + 2)).contiguous(memory_format=torch.channels_last))
        weight, bias = self.sharing @ self.head.weight, self.sharing @ self.head.bias
        return nn.functional.linear(features.squeeze(2).transpose(1, 2).float(), weight, bias)

    def serialise(self) -> bytes:
        """The classes, then each layer's shape, biases and weights (as bfloat16), with the norms folded in."""

        def layer(weight: Tensor, bias: Tensor, stride: tuple[int, ...], padding: tuple[int, ...]) -> bytes:
            halves = weight.permute(2, 3, 1, 0).contiguous().bfloat16().view(torch.int16)
            shape = struct.pack("<8H", *weight.shape, *stride, *padding)
            return b"".join((shape, bias.numpy().tobytes(), halves.numpy().tobytes()))

        names = self.classes.encode()
        out = struct.pack("<H", len(names)) + names
        for convolution, norm in zip(self.convolutions, self.norms):
            assert norm.running_var is not None and norm.running_mean is not None
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            weight, bias = convolution.weight * gain.view(-1, 1, 1, 1), norm.bias - norm.running_mean * gain
            out += layer(weight, bias, convolution.stride, tuple(map(int, convolution.padding)))
        head = (self.sharing @ self.head.weight)[:, :, None, None]
        return out + layer(head, self.sharing @ self.head.bias, (1, 1), (0, 0))


def cell_batch(faces: list[Face]) -> Batch:
    pictures, labels = zip(*(samples.cell(faces) for _ in range(128)))
    return torch.from_numpy(np.stack(pictures)), [[label] for label in labels]


def line_batch(faces: list[Face]) -> Batch:
    width = random.choice((80, 128, 192))
    pictures, labels = zip(*(samples.line(faces, width) for _ in range(3840 // width)))
    return torch.from_numpy(np.stack(pictures)), list(labels)


def cell_loss(scores: Tensor, labels: list[list[int]]) -> Tensor:
    return nn.functional.cross_entropy(scores[:, 0], torch.tensor(labels)[:, 0])


def line_loss(scores: Tensor, labels: list[list[int]]) -> Tensor:
    targets = torch.tensor([index for label in labels for index in label])
    columns, lengths = (scores.shape[1],) * len(labels), tuple(map(len, labels))
    frames = scores.log_softmax(2).transpose(0, 1)
    return nn.functional.ctc_loss(frames, targets, columns, lengths, reduction="sum", zero_infinity=True) / len(targets)


def train(
    network: Network, make: Callable[[], Batch], loss_of: Callable[[Tensor, list[list[int]]], Tensor], steps: int
) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=steps, pct_start=0.08, anneal_strategy="linear"
    )
    seen: list[Batch] = []
    fresh_losses = []
    for step in range(steps):
        fresh = step % SHOWINGS == 0
        if fresh:
            seen.append(make())
        pictures, labels = seen[-1] if fresh else random.choice(seen)
        loss = loss_of(network(pictures), labels)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if fresh:
            fresh_losses.append(loss.item())
        if (step + 1) % (steps // 20) == 0:
            print(f"step {step + 1}: loss {np.mean(fresh_losses):.3f}, {time.process_time():.0f} s", flush=True)
            fresh_losses.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("network", choices=("cells", "lines"))
    parser.add_argument("fonts", type=Path)
    parser.add_argument("--steps", type=int, default=16000)
    args = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    cv2.setNumThreads(0)
    faces = load_faces(args.fonts)
    if args.network == "cells":
        network, make, loss = Network(CELL_LAYERS, samples.CELL_CLASSES), cell_batch, cell_loss
    else:
        network, make, loss = Network(LINE_LAYERS, samples.LINE_CLASSES), line_batch, line_loss
    network.body.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    train(network, lambda: make(faces), loss, args.steps)
    with torch.no_grad():
        (Path(__file__).parent / f"{args.network}.bin").write_bytes(network.serialise())


if __name__ == "__main__":
    main()

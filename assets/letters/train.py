"""Trains one of the two networks and writes it in the format that the program's network.rs reads.

    python train.py cells|lines FONTS [--start WEIGHTS]

FONTS holds each package of fonts.txt, unpacked in a folder of its name.
"""

import argparse
import io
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
    (128, (3, 3), (2, 2), (1, 1)),
    (256, (4, 4), (1, 1), (0, 0)),
]
LINE_LAYERS: list[Layer] = [
    (32, (5, 5), (2, 2), (2, 2)),
    (64, (3, 3), (2, 2), (1, 1)),
    (64, (3, 3), (1, 1), (1, 1)),
    (96, (3, 3), (2, 1), (1, 1)),
    (192, (3, 3), (1, 1), (0, 1)),
    (192, (1, 5), (1, 1), (0, 2)),
]
# Making a batch costs as much as learning from it, so each is shown about this many times.
SHOWINGS = 2
# The letters whose marks Unicode does not part from them.
STROKED = {"Ł": "L/", "ł": "l/", "Đ": "D-", "đ": "d-", "Ħ": "H-", "ħ": "h-", "ı": "i"}
# The size of a convolution's weights after a whole training. It sets how far one step moves them.
USUAL_WEIGHT = 0.07
# The share of the training in which the learning rate rises.
WARM_UP = 0.03
# The first layers find strokes, which every script has, so they stay as they are in weights to go on from.
KEPT_LAYERS = 2


def read_weights(path: Path) -> tuple[str, list[tuple[Tensor, Tensor]]]:
    """The classes, and each layer's weights and biases, as `Network.serialise` wrote them."""
    file = io.BytesIO(path.read_bytes())
    classes = file.read(struct.unpack("<H", file.read(2))[0]).decode()
    layers = []
    while shape := file.read(16):
        outputs, inputs, down, across = struct.unpack("<8H", shape)[:4]
        bias = torch.frombuffer(bytearray(file.read(4 * outputs)), dtype=torch.float32)
        halves = torch.frombuffer(bytearray(file.read(2 * outputs * inputs * down * across)), dtype=torch.bfloat16)
        layers.append((halves.float().view(down, across, inputs, outputs).permute(3, 2, 0, 1), bias))
    return classes, layers


def normalised(pictures: Tensor) -> Tensor:
    ink = pictures.float().unsqueeze(1)
    deviation, mean = torch.std_mean(ink, (2, 3), correction=0, keepdim=True)
    return ((ink - mean) / (deviation + 2)).contiguous(memory_format=torch.channels_last)


class Convolution(nn.Conv2d):  # type: ignore[misc, unused-ignore]
    """Where the kernel covers the whole input, a matrix product does the same in a third of the time."""

    def forward(self, features: Tensor) -> Tensor:
        if features.shape[2:] != self.kernel_size:
            return super().forward(features)
        inputs, weight = (one.permute(0, 2, 3, 1).flatten(1) for one in (features, self.weight))
        return nn.functional.linear(inputs, weight)[:, :, None, None]


class Network(nn.Module):  # type: ignore[misc, unused-ignore]
    """Convolutions only. A class's weights are the sum of its own, its bare letter's and its accent's."""

    def __init__(self, layers: list[Layer], classes: str) -> None:
        super().__init__()
        self.classes = classes
        widths = [1] + [layer[0] for layer in layers]
        self.convolutions = [Convolution(width, *layer, bias=False) for width, layer in zip(widths, layers)]
        self.norms = [nn.BatchNorm2d(width) for width in widths[1:]]
        self.body = nn.Sequential(*(m for pair in zip(self.convolutions, self.norms) for m in (*pair, nn.ReLU(True))))
        parts = [{f"={c}", *STROKED.get(c, unicodedata.normalize("NFD", c))} for c in classes]
        names = sorted(set().union(*parts))
        self.sharing = torch.tensor([[float(name in own) for name in names] for own in parts])
        self.is_own = torch.tensor([len(name) > 1 for name in names])
        self.head = nn.Linear(widths[-1], len(names))

    def forward(self, pictures: Tensor) -> Tensor:
        """Scores as (picture, column, class)."""
        features = self.body(normalised(pictures))
        weight, bias = self.sharing @ self.head.weight, self.sharing @ self.head.bias
        return nn.functional.linear(features.squeeze(2).transpose(1, 2), weight, bias)

    def start_from(self, path: Path, pictures: Tensor) -> None:
        """Takes over a network that may be narrower and know fewer classes. `pictures` serve to unfold its norms."""
        classes, layers = read_weights(path)
        features = normalised(pictures)
        for convolution, norm, (weight, bias) in zip(self.convolutions, self.norms, layers):
            outputs, inputs = weight.shape[:2]
            gain = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-9) / USUAL_WEIGHT
            convolution.weight[:outputs] = 0
            convolution.weight[:outputs, :inputs] = weight / gain.view(-1, 1, 1, 1)
            sums = convolution(features)
            deviation, mean = torch.std_mean(sums[:, :outputs], (0, 2, 3))
            norm.weight[:outputs], norm.bias[:outputs] = gain * deviation, bias + gain * mean
            assert norm.running_var is not None and norm.running_mean is not None
            features = norm(sums).relu()
            norm.running_mean[:outputs], norm.running_var[:outputs] = mean, deviation.square()
        weight, bias = layers[-1][0].flatten(1), layers[-1][1]
        rows = [self.classes.index(name) for name in classes]
        # What can be put down to a bare letter or an accent is, so that new classes start from their parts.
        scale = torch.where(self.is_own, 0.2, 1.0)
        parts = scale[:, None] * torch.linalg.pinv(self.sharing[rows] * scale)
        self.head.weight.zero_()
        self.head.weight[:, : weight.shape[1]] = parts @ weight
        self.head.bias.copy_(parts @ bias)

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
    network: Network,
    make: Callable[[], Batch],
    loss_of: Callable[[Tensor, list[list[int]]], Tensor],
    args: argparse.Namespace,
) -> None:
    """Ends after `args.steps` or `args.minutes` of processor time, and saves after each twentieth."""
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    seen: list[Batch] = []
    fresh_losses = []
    started, step, progress = time.process_time(), 0, 0.0
    while progress < 1:
        optimiser.param_groups[0]["lr"] = args.rate * min(progress / WARM_UP, 1 - progress)
        fresh = step % SHOWINGS == 0
        if fresh:
            seen.append(make())
        pictures, labels = seen[-1] if fresh else random.choice(seen)
        loss = loss_of(network(pictures), labels)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        if fresh:
            fresh_losses.append(loss.item())
        step, before = step + 1, progress
        progress = max(step / args.steps, (time.process_time() - started) / 60 / args.minutes)
        if int(progress * 20) > int(before * 20):
            print(f"step {step}: loss {np.mean(fresh_losses):.3f}, {time.process_time():.0f} s", flush=True)
            fresh_losses.clear()
            with torch.no_grad():
                (args.output / f"{args.network}.bin").write_bytes(network.serialise())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("network", choices=("cells", "lines"))
    parser.add_argument("fonts", type=Path)
    parser.add_argument("--steps", type=int, default=40000)
    parser.add_argument("--minutes", type=float, default=float("inf"))
    parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--output", type=Path, default=Path(__file__).parent, help="a folder")
    args = parser.parse_args()
    random.seed(1)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(0)
    faces = load_faces(args.fonts)
    if args.network == "cells":
        network, make, loss = Network(CELL_LAYERS, samples.CELL_CLASSES), cell_batch, cell_loss
    else:
        network, make, loss = Network(LINE_LAYERS, samples.LINE_CLASSES), line_batch, line_loss
    if args.start:
        with torch.no_grad():
            network.start_from(args.start, make(faces)[0])
        for module in (*network.convolutions[:KEPT_LAYERS], *network.norms[:KEPT_LAYERS]):
            module.requires_grad_(False).eval()
    network.body.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    train(network, lambda: make(faces), loss, args)


if __name__ == "__main__":
    main()

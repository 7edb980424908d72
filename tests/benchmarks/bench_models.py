"""A small trained model from the command line, beside a script that uses its own framework."""

import shutil
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from harness import command

FILES = Path(__file__).parents[1] / "models/files"
TORCH = """
import torch
from torch import nn
parts = dict(fc1=nn.Linear(4, 3), bn1=nn.BatchNorm1d(3), act=nn.PReLU(), out=nn.Linear(3, 2))
nn.ModuleDict(parts).load_state_dict(torch.load("net.pt"), strict=False)
model = nn.Sequential(*parts.values(), nn.LogSoftmax(1)).eval()
run = lambda x: model(torch.from_numpy(x)).detach().numpy()
"""
KERAS = """
import keras
run = keras.saving.load_model("keras3-chain.keras", compile=False).predict_on_batch
"""
ONNX = """
import onnxruntime
session = onnxruntime.InferenceSession("torch-dynamo20.onnx")
input_name = session.get_inputs()[0].name
run = lambda x: np.vstack([session.run(None, {input_name: row[None]})[0] for row in x])
"""
FORWARD = "forward: [fc1, bn1, act, out, log_softmax]\nignore: value_head\n"
# The file, the spec's further keys, the saved outputs and their name, the peer, its script,
# and the target.
MODELS = [
    ("net.pt", FORWARD, "torch", "net", "torch", TORCH, 5),
    ("keras3-chain.keras", "", "keras3", "chain", "keras", KERAS, 5),
    ("torch-dynamo20.onnx", "", "torch", "chain", "onnxruntime", ONNX, None),
]


def run(bench):
    for file, keys, framework, name, peer, script, target in MODELS:
        shutil.copy(FILES / file, bench.folder)
        saved = np.load(FILES / f"{framework}-outputs.npz")
        np.savez(bench.folder / "rows.npz", x=saved["x"], y=saved[name])
        spec = f"model: {file}\n{keys}data: [{{file: rows.npz, input: x, output: y}}]"
        (bench.folder / "model.yaml").write_text(spec, encoding="utf-8")
        ours = command("nnspec", "check", "model.yaml", cwd=bench.folder, repeat=5)
        check = (
            "rows = np.load('rows.npz'); assert np.allclose(run(rows['x']), rows['y'], 1e-4, 1e-6)"
        )
        script = f"import numpy as np{script}{check}"
        theirs = command("python", "-c", script, cwd=bench.folder) if find_spec(peer) else None
        peer_name = peer if theirs else f"{peer} (not installed)"
        bench.report(
            f"check {file} on 12 rows", "command line", ours, peer_name, theirs, theirs and target
        )

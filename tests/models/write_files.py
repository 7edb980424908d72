"""Writes the files in files/ with the real frameworks, which the tests themselves do not need.

    python write_files.py torch     # needs torch, onnx, onnxscript and safetensors
    python write_files.py keras3    # needs keras, tensorflow and tf2onnx
    python write_files.py keras2    # needs tf-keras and tensorflow

Each also writes FRAMEWORK-outputs.npz: the rows `x`, and each model's own outputs.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

FILES = Path(__file__).with_name("files")
X = np.random.default_rng(0).normal(0, 3, (12, 4)).astype(np.float32)


def write_torch():
    import onnx
    import torch
    from safetensors.torch import save_file
    from torch import nn

    torch.manual_seed(0)
    x = torch.from_numpy(X)

    class Net(nn.Module):
        def __init__(self):
            super().__init__()
            self.out, self.fc1, self.bn1 = nn.Linear(3, 2), nn.Linear(4, 3), nn.BatchNorm1d(3)
            self.act, self.value_head = nn.PReLU(init=0.1), nn.Linear(3, 1)

        def forward(self, x):
            return self.out(self.act(self.bn1(self.fc1(x)))).log_softmax(1)

    net = Net()
    optimizer = torch.optim.Adam(net.parameters(), 0.1)
    net(x)[:, 0].sum().backward()
    optimizer.step()
    state = net.eval().state_dict()
    state["fc1.weight"] = state["fc1.weight"].t().contiguous().t()  # strides of its own
    state["out.bias"] = torch.cat([torch.ones(3), state["out.bias"]])[3:]  # an offset of its own
    torch.save(state, FILES / "net.pt")
    torch.save(state, FILES / "legacy.pth", _use_new_zipfile_serialization=False)
    save_file({name: part.contiguous() for name, part in state.items()}, FILES / "net.safetensors")
    extras = {
        "best": np.float64(0.9),
        "args": argparse.Namespace(rate=0.1),
        "device": torch.device("cpu"),
    }
    checkpoint = {
        "model": nn.DataParallel(net).state_dict(),
        "optimizer": optimizer.state_dict(),
        **extras,
    }
    torch.save(checkpoint, FILES / "checkpoint.pt", pickle_protocol=4)
    linear = nn.Linear(4, 1).bfloat16()
    torch.save(linear.state_dict(), FILES / "bfloat16.pt")
    torch.save(linear, FILES / "whole.pt")

    curves = [
        nn.GELU(),
        nn.GELU("tanh"),
        nn.SiLU(),
        nn.Softplus(),
        nn.LeakyReLU(),
        nn.ELU(0.5),
        nn.SELU(),
    ]
    steps = [step for g in [*curves, nn.ReLU6(), nn.LogSoftmax(1)] for step in (nn.Linear(4, 4), g)]
    chain = nn.Sequential(*steps).eval()
    for layer in steps[::2]:
        nn.init.orthogonal_(layer.weight, 1.5)
    for name, dynamo, opset in [
        ("script13", False, 13),
        ("dynamo18", True, 18),
        ("dynamo20", True, 20),
    ]:
        path = FILES / f"torch-{name}.onnx"
        torch.onnx.export(
            chain, (x[:1],), path, dynamo=dynamo, opset_version=opset, external_data=False
        )
        model = onnx.load(path)
        for node in model.graph.node:
            node.ClearField("metadata_props")  # stack traces
        onnx.save(model, path)
    models = {"net": net, "linear": linear.float(), "chain": chain}
    return {name: model(x).detach().numpy() for name, model in models.items()}


def write_keras(keras, prefix):
    keras.utils.set_random_seed(0)
    k = keras.layers
    normalization = k.Normalization()
    normalization.adapt(X * 2 + 1)
    inner = keras.Sequential(
        [keras.Input((3,)), k.Dense(3), k.BatchNormalization(scale=False), k.ELU(0.5)]
    )
    steps = [
        k.Reshape((2, 2)),
        k.Rescaling(0.5, 1),
        k.Flatten(),
        normalization,
        k.Dense(3, "gelu"),
        inner,
    ]
    steps += [
        k.Dropout(0.5),
        k.Dense(3, use_bias=False),
        k.LeakyReLU(),
        k.Dense(3),
        k.Activation("softmax"),
    ]
    chain = keras.Sequential([keras.Input((4,)), *steps])
    chain.compile("sgd", "mse")
    chain.train_on_batch(X, X[:, :3])

    start = keras.Input((4,))
    hidden = k.Dense(4, "swish")(start)
    heads = [
        k.Dense(4, "softplus", name="value")(k.Dense(4)(hidden)),
        k.Dense(4, name="action")(hidden),
    ]
    forked = keras.Model(start, heads)
    for suffix in ("keras", "h5"):
        chain.save(
            str(FILES / f"{prefix}-chain.{suffix}"),
            **{"include_optimizer": False} if suffix == "h5" else {},
        )
        forked.save(str(FILES / f"{prefix}-forked.{suffix}"))
    curves = [
        k.Dense(4, "gelu"),
        k.Dense(4, "swish"),
        k.Dense(4),
        k.ELU(0.5),
        k.Dense(4),
        k.ReLU(max_value=1.0),
    ]
    exported = keras.Sequential([keras.Input((4,)), *curves])
    outputs = {
        "chain": chain(X),
        "value": forked(X)[0],
        "action": forked(X)[1],
        "exported": exported(X),
    }
    if prefix == "keras3":
        exported.export(str(FILES / "keras3-exported.onnx"), format="onnx")
    return outputs


if __name__ == "__main__":
    framework = sys.argv[1]
    if framework == "torch":
        outputs = write_torch()
    else:
        outputs = write_keras(
            __import__("tf_keras" if framework == "keras2" else "keras"), framework
        )
    np.savez(FILES / f"{framework}-outputs.npz", x=X, **outputs)

"""PyTorch's files give the outputs that PyTorch gave. write_files.py wrote them."""

import io
import os
import pickle
import pickletools
import sys
import zipfile

import numpy as np
import pytest
from safetensors.numpy import load_file

import nnspec
from nnspec import SpecError
from nnspec.formats.arrays.pickles import unpickled
from tests.models.loading import FILES, read

SAVED = dict(np.load(FILES / "torch-outputs.npz"))
STATE = load_file(FILES / "net.safetensors")
FORWARD = "forward: [fc1, bn1, act, dropout, out, log_softmax]\nignore: [value_head]"


def assert_outputs(network, name):
    np.testing.assert_allclose(network(SAVED["x"]), SAVED[name], rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("name", ["net.pt", "legacy.pth", "checkpoint.pt", "net.safetensors"])
def test_a_state_dict_however_it_is_saved(name):
    assert_outputs(read(FILES / name, FORWARD).network, "net")


def test_a_bare_linear_in_bfloat16():
    assert_outputs(read(FILES / "bfloat16.pt", "forward: weight").network, "linear")


@pytest.mark.parametrize("name", ["script13", "dynamo18", "dynamo20"])
def test_both_exporters_write_activations_that_are_recognized(name):
    network = read(FILES / f"torch-{name}.onnx").network
    assert_outputs(network, "chain")
    names = "gelu gelu_tanh silu softplus leaky_relu(0.01) elu(0.5) selu clip(0..6) log_softmax"
    assert [layer.activation.name for layer in network.layers] == names.split()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (
            "",
            r"It holds out \(Linear 3 → 2\), fc1 \(Linear 4 → 3\), bn1 \(BatchNorm 3\)"
            r".* forward: \[out, ",
        ),
        (
            "forward: [fc1, act, out]\nignore: value_head",
            r"leaves out bn1 \(BatchNorm 3\);.* ignore: \[bn1\]",
        ),
        (FORWARD.replace("bn1", "bn"), "2:16: 'bn' is neither an activation"),
        (
            FORWARD.replace("fc1, bn1", "bn1, fc1"),
            "2:16: 'fc1' takes 4 numbers at a time, but gets 3",
        ),
        (
            FORWARD.replace("bn1, act, dropout, out", "act, out, bn1"),
            "'bn1' has 3 numbers for 2 units",
        ),
        (FORWARD.replace("dropout", "softmax"), "'out' follows a softmax"),
        (FORWARD.replace("value_head", "value"), "no module 'value' to ignore"),
        (FORWARD + "\nruntime: onnxruntime", "runs only ONNX files"),
    ],
)
def test_mistakes_in_forward(keys, cause):
    with pytest.raises(SpecError, match=cause):
        read(FILES / "net.pt", keys)


def test_a_buffer_or_a_layer_norm_is_not_passed_over(tmp_path):
    np.savez(path := tmp_path / "a.npz", **STATE, mean=np.ones(4), **{"norm.weight": np.ones(2)})
    assert_outputs(
        read(path, FORWARD.replace("value_head", "value_head, mean, norm")).network, "net"
    )
    with pytest.raises(SpecError, match=r"leaves out mean \(mean 4\), norm \(weight 2\)"):
        read(path, FORWARD)
    with pytest.raises(SpecError, match=r"'norm' .* is not a Linear"):
        read(path, FORWARD.replace("log_softmax", "norm").replace("value_head", "value_head, mean"))


def test_a_checkpoint_with_two_networks_needs_their_names(tmp_path):
    arrays = {
        f"{part}/0.weight": np.full((1, 1), weight)
        for part, weight in (("model", 2.0), ("ema", 3.0))
    }
    np.savez(path := tmp_path / "a.npz", **arrays)
    assert read(path, "forward: [ema.0]\nignore: model").network([1]) == 3
    with pytest.raises(SpecError, match=r"holds model\.0 .*, ema\.0"):
        read(path, "forward: [0]")


@pytest.mark.parametrize(("weight", "name"), [("fc1.weight", "bn1"), ("arr_0", "arr_4")])
def test_layers_may_not_leave_out_batch_normalization(weight, name, write):
    layer = f"{{weight: {{file: a.npz, name: {weight}}}, bias: 0, activation: relu}}"
    spec = f"inputs: 4\nlayers: [{layer}]\n"
    path = write(spec)
    parts = ["fc1.weight", "bn1.weight", "bn1.bias", "bn1.running_mean", "bn1.running_var"]
    np.savez("a.npz", **STATE) if name == "bn1" else np.savez(
        "a.npz", *(STATE[part] for part in parts)
    )
    with pytest.raises(
        SpecError, match=f"batch normalization '{name}', which these layers leave out"
    ):
        nnspec.load(path, need_claims=False)
    assert nnspec.load(write(f"{spec}ignore: [{name}]"), need_claims=False).network.sizes == (4, 3)


def archive(content, **storages):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as zipped:
        zipped.writestr("a/data.pkl", content)
        for key, storage in storages.items():
            zipped.writestr(f"a/data/{key}", storage)
    return file.getvalue()


class MakesFolder:
    def __reduce__(self):
        return os.mkdir, ("made",)


@pytest.mark.parametrize(
    "content",
    [
        *(pickle.dumps({"fc.weight": MakesFolder()}, protocol) for protocol in range(6)),
        b"\x80\x02cplanted\nanything\n.",
        b"\x80\x02(X\4\0\0\0madeios\nmkdir\n.",  # INST
        b"\x80\x02cbuiltins\neval\nX\x10\0\0\0open('made','w')\x85R.",
        b"\x80\x02ctorch.storage\n_load_from_bytes\n.",
        b"\x80\x04\x8c\x0bcollections\x8c\x19OrderedDict.__init__.make\x93.",
        b"\x80\x02\x82\x01.",  # a name from the registry of extensions
    ],
)
def test_nothing_that_a_file_names_is_imported_or_called(content, write, monkeypatch, tmp_path):
    write("open('made', 'w').close()", "planted.py")
    monkeypatch.syspath_prepend(tmp_path)
    magic_number = (FILES / "legacy.pth").read_bytes()[:15]
    version, machine, no_storages = (pickle.dumps(part, 2) for part in (1001, {}, []))
    legacy = magic_number + version + machine + content + no_storages
    for saved in (archive(content), legacy, content):
        with pytest.raises(SpecError, match=r"pickle|torch\.save"):
            read(write(saved, "a.pt"), "forward: [fc]")
    assert not (tmp_path / "made").exists()
    assert "planted" not in sys.modules


def test_a_whole_model_is_refused():
    with pytest.raises(SpecError, match=r"whole pickled model .*torch\.nn.*model\.state_dict\(\)"):
        read(FILES / "whole.pt")


def with_entry(name, pickled):
    """net.pt, with one more entry in its dict."""
    with zipfile.ZipFile(FILES / "net.pt") as zipped:
        members = {path.partition("/")[2]: zipped.read(path) for path in zipped.namelist()}
    entry = pickletools.optimize(pickle.dumps(name, 2))[2:-1] + pickled
    storages = {path[5:]: data for path, data in members.items() if path.startswith("data/")}
    return members["data.pkl"][:-1] + entry + b"s.", storages


@pytest.mark.parametrize(
    "pickled",
    [b"ctorch.nn.modules.loss\nCrossEntropyLoss\n)\x81}b", b"ctorch\nint64\n", b"cos\nmkdir\n)R"],
)
def test_a_checkpoints_other_objects_are_passed_over(pickled, write):
    content, storages = with_entry("epoch", b"K\x07")
    checkpoint = b"\x80\x02}(U\x05model" + content[2:-1] + b"U\x04loss" + pickled + b"u."
    path = write(archive(checkpoint, **storages), "a.pt")
    assert_outputs(read(path, FORWARD).network, "net")


def test_an_object_within_a_state_dict_does_not_vanish(write):
    content, storages = with_entry("fc9.weight", b"ctorch._utils\n_rebuild_qtensor\n)R")
    with pytest.raises(SpecError, match=r"leaves out fc9 \(weight a pickled 'torch._utils"):
        read(write(archive(content, **storages), "a.pt"), FORWARD)


def test_a_matrix_without_a_bias_may_be_an_embedding(tmp_path):
    np.savez(tmp_path / "a.npz", **{"words.weight": np.ones((100, 8))})
    with pytest.raises(SpecError, match=r"words \(Embedding 100 × 8, or Linear 8 → 100 without"):
        read(tmp_path / "a.npz")


def tensor(offset, shape, strides):
    def plain(value):
        return pickletools.optimize(pickle.dumps(value, 2))[2:-1]

    storage = (
        b"("
        + plain("storage")
        + b"ctorch\nFloatStorage\n"
        + plain("k")
        + plain("cpu")
        + plain(4)
        + b"tQ"
    )
    arguments = b"(" + storage + plain(offset) + plain(shape) + plain(strides) + b"t"
    call = b"ctorch._utils\n_rebuild_tensor_v2\n" + arguments + b"R"
    return archive(
        b"\x80\x02}" + plain("weight") + call + b"s.", k=np.arange(4, dtype="<f4").tobytes()
    )


def test_sizes_and_strides_stay_within_the_storage(write):
    network = read(write(tensor(0, (2, 2), (1, 2)), "a.pt"), "forward: weight").network
    assert network.layers[0].weight.tolist() == [[0, 2], [1, 3]]
    outside = [
        (1, (2, 2), (2, 1)),
        (-1, (2, 2), (2, 1)),
        (3, (2, 2), (-2, 1)),
        (0, (2, 2), (2**62, 1)),
    ]
    for layout in [*outside, (0, (2, 3), (2, 1)), (0, (2, 2), (1,)), (0, (10**6, 10**6), (0, 0))]:
        with pytest.raises(SpecError, match=r"damaged|more than 1 GB"):
            read(write(tensor(*layout), "a.pt"), "forward: weight")


def test_a_pickle_cannot_ask_for_endless_work(write):
    within_itself, doubled = [], []
    within_itself.append(within_itself)
    for _ in range(30):
        doubled = [doubled, doubled]
    huge_memo = b"\x80\x02]r\xff\xff\xff\x7f."
    deep_key = b"\x80\x02})" + b"\x85" * 50_000 + b"Ns."
    for content in (pickle.dumps(within_itself), pickle.dumps(doubled), huge_memo, deep_key):
        with pytest.raises(SpecError, match="holds no arrays"):
            read(write(archive(content), "a.pt"))


@pytest.mark.parametrize("protocol", [2, 3, 4, 5])
def test_plain_data_is_read_as_pickle_reads_it(protocol):
    rng = np.random.default_rng(protocol)

    def anything(depth):
        parts = [anything(depth - 1) for _ in range(rng.integers(5) if depth else 0)]
        plain = [None, True, -(7 ** int(rng.integers(40))), rng.normal(), "猫" * rng.integers(200)]
        return [*plain, *[parts, {str(i): part for i, part in enumerate(parts)}] * 3][
            rng.integers(11)
        ]

    data = [anything(4) for _ in range(20)]
    assert unpickled(io.BytesIO(pickle.dumps(data, protocol))) == data


def test_a_damaged_file_gives_a_network_or_an_error(write):
    rng, content, refused = np.random.default_rng(0), (FILES / "legacy.pth").read_bytes(), 0
    for position in rng.integers(len(content), size=300):
        damaged = bytearray(content)
        damaged[position] = rng.integers(256)
        try:
            assert read(write(bytes(damaged), "a.pt"), FORWARD).network.sizes[0] == 4
        except SpecError:
            refused += 1
    assert refused > 100


@pytest.fixture
def normalized(tmp_path):
    """y = x / sqrt(0.0006 + eps)."""
    arrays = {"fc.weight": [[1.0]], "bn1.running_mean": [0.0], "bn1.running_var": [0.0006]}
    np.savez(tmp_path / "a.npz", **arrays)
    return tmp_path / "a.npz"


@pytest.mark.parametrize(
    ("step", "eps"),
    [("bn1", 1e-5), ("bn1(0.001)", 1e-3), ("bn1 (eps = 1e-3)", 1e-3), ("bn1（0.001）", 1e-3)],
)
def test_a_batch_normalization_takes_its_eps(normalized, step, eps):
    network = read(normalized, f"forward: [fc, {step}]").network
    assert network([1]) == pytest.approx((0.0006 + eps) ** -0.5)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("", r"forward: \[fc, bn1\(0\.00001\)\]"),
        ("forward: [fc(0.001), bn1]", "'fc' is not a batch normalization"),
        ("forward: [fc, bn1(-1)]", "cannot be negative"),
        ("forward: [fc, bn1(momentum=0.1)]", "not a number"),
        ("forward: [fc, bn2(0.001)]", "'bn2' is neither"),
    ],
)
def test_mistakes_in_eps(normalized, keys, cause):
    with pytest.raises(SpecError, match=cause):
        read(normalized, keys)

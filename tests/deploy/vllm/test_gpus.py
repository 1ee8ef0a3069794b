import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deploy.vllm.gpus import CONTEXT_GB, Gpu, Need, assume_gpus, find_gpus, place
from engine.core.errors import SetupError


def test_gpus_are_read_with_their_free_memory(machine):
    machine.fit(24576, 81920, used=1024)
    assert find_gpus() == [Gpu(0, "NVIDIA Card", 24, 23), Gpu(1, "NVIDIA Card", 80, 79)]


@pytest.mark.parametrize("visible", ["1", "GPU-1a", " 1, 7"])
def test_only_visible_gpus_are_used(machine, monkeypatch, visible):
    machine.fit(24576, 81920)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert [gpu.index for gpu in find_gpus()] == [1]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "nvidia-smi is not installed"),
        ("raise SystemExit(9)", "nvidia-smi fails"),
        ("", "No NVIDIA GPU is visible"),
        ("print('0, GPU-0, GB10, [N/A], [N/A]')", "Give the sizes with --gpus"),
    ],
)
def test_a_machine_without_a_usable_gpu_is_told_why(machine, source, cause):
    (machine.bin / "nvidia-smi").unlink()
    if source is not None:
        machine.install("nvidia-smi", source)
    with pytest.raises(SetupError, match=cause):
        find_gpus()


@pytest.mark.parametrize("sizes", ["24,80", "24 80", " 24 GB, 80GiB,", "24g,80.0"])
def test_sizes_are_read_as_people_type_them(sizes):
    assert [gpu.total_gb for gpu in assume_gpus(sizes)] == [24, 80]


@pytest.mark.parametrize("sizes", ["", "0", "all", "-24", "nan", "24," * 17])
def test_anything_but_sizes_is_refused(sizes):
    with pytest.raises(SetupError, match="such as 80 or 24,24"):
        assume_gpus(sizes)


def test_servers_spread_out_while_there_are_gpus_to_spare():
    assert [g.index for g in place([Need("a", 3), Need("b", 3)], assume_gpus("80,80"))] == [0, 1]


def test_a_refusal_gives_the_numbers():
    with pytest.raises(SetupError, match=r"needs 35\.2 GB \(a 20, b 14.*GPU 0 has 24\.0"):
        place([Need("a", 20), Need("b", 14)], assume_gpus("24"))


@given(st.lists(st.integers(1, 20), max_size=6), st.lists(st.integers(8, 40), max_size=3))
def test_a_council_is_placed_exactly_when_some_arrangement_fits(sizes, cards):
    gpus = [Gpu(i, "card", card + 0.1, card + 0.1) for i, card in enumerate(cards)]

    def fits(chosen):
        loads = list(zip(sizes, chosen, strict=True))
        return all(sum(s + CONTEXT_GB for s, g in loads if g == gpu) <= gpu.free_gb for gpu in gpus)

    needs = [Need("m", size) for size in sizes]
    if any(map(fits, itertools.product(gpus, repeat=len(sizes)))):
        assert fits(place(needs, gpus))
    else:
        with pytest.raises(SetupError, match="does not fit"):
            place(needs, gpus)

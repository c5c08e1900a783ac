import numpy as np
import pytest

from connectary.files.errors import ConnectaryError
from connectary.learn.measurements import _pooled_senses
from connectary.learn.substitution import Substitution, load_substitution, pool, save_substitution

MEASURES = ("log_probability", "parts", "fit", "wording")


def matrix(rows, candidates=("but", "so")):
    """From each form's uses and the one value that all its measures have."""
    uses, values = zip(*rows.values(), strict=True)
    flat = np.float32(values)[:, None] * np.ones(len(candidates), np.float32)
    return Substitution(
        "encoder", tuple(rows), candidates, np.array(uses), flat, np.stack([flat] * 4), flat, flat
    )


def test_a_matrix_comes_back_as_it_was_saved_and_always_as_the_same_bytes(tmp_path):
    saved = matrix({"if ... then": (12, 0.5), "'cause": (30, 0.25)})
    save_substitution(saved, tmp_path / "a.npz")
    loaded = load_substitution(tmp_path / "a.npz")
    assert (loaded.encoder, loaded.forms, loaded.candidates) == (
        "encoder",
        saved.forms,
        saved.candidates,
    )
    for name in ("uses", *MEASURES):
        assert np.array_equal(getattr(loaded, name), getattr(saved, name))
    save_substitution(loaded, tmp_path / "b.npz")
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    np.savez(tmp_path / "a.npz", format=2)
    with pytest.raises(ConnectaryError, match="Upgrade"):
        load_substitution(tmp_path / "a.npz")


@pytest.mark.parametrize("kept", [0, 10, 700])
def test_a_damaged_file_is_named(tmp_path, kept):
    path = tmp_path / "a.npz"
    save_substitution(matrix({"if": (12, 0.5)}), path)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(ConnectaryError, match=r"a\.npz"):
        load_substitution(path)


def test_pooling_weighs_each_row_by_its_uses():
    pooled = pool(matrix({"if": (10, 1), "yet": (20, 1)}), matrix({"as": (5, 0.5), "if": (30, 0)}))
    assert (pooled.forms, pooled.uses.tolist()) == (("as", "if", "yet"), [5, 40, 20])
    for name in MEASURES:
        assert np.allclose(getattr(pooled, name)[..., 0], [0.5, 0.25, 1])


def test_matrices_of_different_heads_are_not_pooled():
    with pytest.raises(ConnectaryError, match="different models"):
        pool(matrix({"if": (10, 1)}), matrix({"if": (10, 1)}, ("but",)))


def test_sense_mixes_pool_by_uses_with_the_largest_first():
    pooled = _pooled_senses(
        ({"since": {"earlier event": 1.0}}, {"since": 10}),
        ({"since": {"reason": 1.0}, "if": {"condition": 1.0}}, {"since": 30, "if": 12}),
    )
    assert list(pooled["since"].items()) == [("reason", 0.75), ("earlier event", 0.25)]
    assert pooled["if"] == {"condition": 1.0}

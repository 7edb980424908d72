import errno

import pytest

from nnspec import SpecError
from nnspec.writing import replacing


def half_write(path, error):
    with replacing(path) as draft:
        draft.write_text("half")
        raise error


@pytest.mark.parametrize(
    ("error", "raised"),
    [(OSError(errno.ENOSPC, "full"), SpecError), (KeyboardInterrupt, KeyboardInterrupt)],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(write, error, raised):
    path = write("old", "kept.txt")
    with pytest.raises(raised):
        half_write(path, error)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_a_link_and_the_permissions_stay(write, link):
    path = write("old", "kept.txt")
    path.chmod(0o600)
    mode = path.stat().st_mode
    link(alias := path.with_name("alias.txt"), path)
    with replacing(alias) as draft:
        draft.write_text("new")
    assert (path.read_text(), path.stat().st_mode, alias.is_symlink()) == ("new", mode, True)


@pytest.mark.parametrize(
    ("name", "remedy"), [("absent/a.txt", "create its folder"), (".", "not a plain file")]
)
def test_a_bad_target_gets_a_remedy(tmp_path, name, remedy):
    with pytest.raises(SpecError, match=remedy), replacing(tmp_path / name):
        pass

import pytest
from tests.publishing import sample

from connectary.publishing.site import write_site


@pytest.fixture(scope="session")
def site_of(tmp_path_factory):
    """The site of a lexicon in `sample`, by its name. Each is built once, and only to be read."""
    built = {}

    def site(name):
        if name not in built:
            project = tmp_path_factory.mktemp(name)
            write_site(getattr(sample, name)(), project / "site", project)
            built[name] = project / "site"
        return built[name]

    return site


@pytest.fixture(scope="session")
def site(site_of):
    return site_of("sample")

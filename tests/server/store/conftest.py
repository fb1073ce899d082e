import pytest

from tests.server.store.rooms import Subject
from tests.support.cluster import Cluster
from wartable_server.store import open_store


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """A Cluster that many tests share, so each must leave it whole."""
    with Cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def own_cluster(tmp_path):
    # Nodes notice a failure only when a test lowers this.
    with Cluster(tmp_path / "cluster", "--cluster-node-timeout", "600000") as running:
        yield running


@pytest.fixture(params=["redis", "cluster"])
def backend(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
async def store(backend):
    opened = await open_store(backend.url)
    yield opened
    await opened.close()


@pytest.fixture
async def subject(store, backend):
    """A room that has just been stored."""
    return await Subject(store, backend).opened()

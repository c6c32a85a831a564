import pytest
from training.tables import customers

import cutline


@pytest.fixture(scope="session")
def table():
    return customers()


@pytest.fixture(scope="session")
def trained(table):
    return cutline.train(table, "left", model="logistic")


@pytest.fixture
def file(table, tmp_path):
    table.to_csv(tmp_path / "customers.csv", index=False)
    return tmp_path / "customers.csv"


@pytest.fixture
def folder(trained, tmp_path):
    trained.model.save(tmp_path / "run")
    return tmp_path / "run"

import pytest

from brewgrade.grading import pool


@pytest.mark.parametrize(
    ("membership", "files", "quotas"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, {1.5}),
        ("0::/", {"cpu.max": "max 100000"}, set()),
        ("0::/jobs/7", {"jobs/cpu.max": "200000 100000", "jobs/7/cpu.max": "max 100000"}, {2}),
        (
            "3:cpu,cpuacct:/docker/abc",
            {"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"},
            {0.5},
        ),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, set()),
    ],
)
def test_a_containers_cpu_quota_is_found(tmp_path, membership, files, quotas):
    for name, text in (files | {"membership": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert set(pool.cpu_quotas(tmp_path, tmp_path / "membership")) == quotas


def test_workers_follow_the_quota(monkeypatch):
    monkeypatch.setattr(pool, "cpu_quotas", lambda: [0.5, 4])
    assert pool.usable_cores() == 1

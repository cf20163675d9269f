"""All that runs in the child, beside a submission. It holds no test and sets no score."""

from collections.abc import Sequence


def set_up(
    is_beside: bool, runs_otter: bool, libraries: Sequence[str], confined: bool, is_warm: bool
) -> None:
    """For the sandbox to call. It lives here so that the grader can name it and load nothing."""
    from brewgrade.kernel import stand_ins

    if is_warm:
        stand_ins.for_forked_children(confined)
    if not is_beside:
        stand_ins.for_tests_outside()
        return
    stand_ins.for_tests_beside(libraries if is_warm else (), confined)
    if runs_otter:
        stand_ins.for_otter()

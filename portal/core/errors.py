import errno

POSTGRESQL_DISK_FULL = "53100"


class UserError(Exception):
    """A mistake that the person can put right. Its message is one clear line."""


def is_disk_full(error: BaseException) -> bool:
    cause = error.__cause__
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL
    )

"""The system calls that a child may make. All others fail: network, signals, new processes."""

import ctypes
import errno
import os
import socket
import struct
import tempfile
from types import ModuleType

from brewgrade.sandbox.landlock import libc_call

_ALLOWED = """
    read write readv writev pread64 pwrite64 recvfrom lseek close dup dup2 dup3 pipe pipe2 sendfile
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents64
    readlink readlinkat getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 ftruncate fsync fdatasync umask
    brk mmap munmap mremap mprotect madvise msync mbind
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer
    epoll_create1 epoll_ctl epoll_wait epoll_pwait getsockname
    poll ppoll select pselect6 nanosleep clock_nanosleep pause
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit sysinfo uname getrandom
    getpid gettid getppid getuid geteuid getgid getegid getgroups
"""
_CLONE_THREAD = 0x10000
_FCNTL_COMMANDS = (0, 1, 2, 3, 4, 1030)  # Duplicates and flags: no locks, leases or signals.
_SET_LOCK = 6
_IOCTL_REQUESTS = (0x5421, 0x5450, 0x5451)  # FIONBIO, FIONCLEX and FIOCLEX.
_PR_SET_SECCOMP, _FILTER_MODE, _INSTRUCTION_BYTES = 22, 2, 8


def library() -> ModuleType | None:
    """pyseccomp, where the system has libseccomp and the kernel has filters."""
    try:
        import pyseccomp

        libc_call("prctl", _PR_SET_SECCOMP, _FILTER_MODE, None, 0, 0)
    except (ImportError, RuntimeError):
        return None
    except OSError as error:  # A kernel with filters objects only to the empty one.
        return pyseccomp if error.errno == errno.EFAULT else None
    return None


class CallFilter:
    """The warm parent compiles the filter once, and each child loads it."""

    def __init__(self, seccomp: ModuleType) -> None:
        rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

        def allow_if(call: str, position: int, value: int, mask: int = 2**64 - 1) -> None:
            argument = seccomp.Arg(position, seccomp.MASKED_EQ, mask, value)
            rules.add_rule(seccomp.ALLOW, call, argument)

        for call in _ALLOWED.split():
            rules.add_rule(seccomp.ALLOW, call)
        # Copying a file ends by setting its mode and times. These claim success and do nothing.
        for call in ("chmod", "fchmod", "fchmodat"):
            rules.add_rule(seccomp.ERRNO(0), call)
        rules.add_rule(seccomp.ERRNO(0), "utimensat", seccomp.Arg(2, seccomp.NE, 0))
        rules.add_rule(seccomp.ERRNO(errno.ENOTSUP), "listxattr")  # Then a copy does without.
        # Threads only. A filter cannot read the flags of clone3, so send libc back to clone.
        rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
        allow_if("clone", 0, _CLONE_THREAD, _CLONE_THREAD)
        allow_if("prlimit64", 0, 0)  # Its own limits.
        allow_if("sendto", 4, 0)  # With no address: only to the grader.
        allow_if("socketpair", 1, socket.SOCK_STREAM, 0xF)  # An event loop talks to itself.
        for command in _FCNTL_COMMANDS:
            allow_if("fcntl", 1, command)
        # SQLite locks its files. A real lock could hold up other processes, so this one is a sham.
        rules.add_rule(seccomp.ERRNO(0), "fcntl", seccomp.Arg(1, seccomp.EQ, _SET_LOCK))
        for request in _IOCTL_REQUESTS:
            allow_if("ioctl", 1, request)
        # Before version 3, Landlock lets a file that is opened for reading be truncated.
        for call, flags in (("open", 1), ("openat", 2)):
            allow_if(call, flags, 0, os.O_TRUNC)
            allow_if(call, flags, os.O_WRONLY, os.O_ACCMODE)
            allow_if(call, flags, os.O_RDWR, os.O_ACCMODE)

        with tempfile.TemporaryFile() as file:
            rules.export_bpf(file)
            file.seek(0)
            program = file.read()
        self._program = ctypes.create_string_buffer(program, len(program))

    def enforce(self) -> None:
        instructions = len(self._program) // _INSTRUCTION_BYTES
        description = struct.pack("HP", instructions, ctypes.addressof(self._program))
        libc_call("prctl", _PR_SET_SECCOMP, _FILTER_MODE, description, 0, 0)

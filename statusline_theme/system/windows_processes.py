"""What only the Windows API can say about another process."""

import ctypes
import sys

assert sys.platform == "win32"  # so that type checkers pass over the rest on other systems

_KERNEL = ctypes.windll.kernel32
_QUERY_LIMITED_INFORMATION, _STILL_ACTIVE = 0x1000, 259


def start_of(number: int) -> str | None:
    """None unless it is running."""
    handle, status, times = _open(number), ctypes.c_ulong(), [ctypes.c_uint64() for _ in range(4)]
    known = _KERNEL.GetExitCodeProcess(handle, ctypes.byref(status))
    known = known and _KERNEL.GetProcessTimes(handle, *map(ctypes.byref, times))
    _KERNEL.CloseHandle(handle)
    return str(times[0].value) if known and status.value == _STILL_ACTIVE else None


def parent_and_program(number: int) -> tuple[int, list[str]]:
    handle, path = _open(number), ctypes.create_unicode_buffer(1024)
    basics = (ctypes.c_size_t * 6)()  # PROCESS_BASIC_INFORMATION, whose last member is the parent
    failed = ctypes.windll.ntdll.NtQueryInformationProcess(handle, 0, basics, ctypes.sizeof(basics), None)
    named = _KERNEL.QueryFullProcessImageNameW(handle, 0, path, ctypes.byref(ctypes.c_ulong(len(path))))
    _KERNEL.CloseHandle(handle)
    return (basics[5], [path.value]) if named and not failed else (0, [])


def _open(number: int) -> ctypes.c_void_p:
    """A null handle if there is no such process, with which every call fails."""
    return ctypes.c_void_p(_KERNEL.OpenProcess(_QUERY_LIMITED_INFORMATION, False, number))
